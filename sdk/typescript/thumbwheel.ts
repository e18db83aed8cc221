import { randomUUID } from "node:crypto";
import { messageOf } from "../../shared/errors.ts";
import { DEFAULT_PORT } from "../../shared/links.ts";
import { Api, isTransient } from "./api.ts";
import { LogBuffer, WARNING_GAP_MS } from "./buffer.ts";
import { type EvaluateOptions, evaluate } from "./evaluate.ts";
import type { Evaluation } from "./evaluation.ts";
import { hasOutput, logOf } from "./fields.ts";
import { snapshot, toJson } from "./json.ts";
import { type Prompt, Prompts } from "./prompt.ts";
import { currentPlace, isStream, Recording, step, watch } from "./steps.ts";
import type { Feedback, Log, LogFields, LogLink, LogPreview, LogQuery } from "./types.ts";
import { type OpenAiClient, wrapClient } from "./wrap.ts";

const TOKEN_MS = 3000;

export interface ThumbwheelOptions {
  /** Default: THUMBWHEEL_URL, or else http://127.0.0.1:4700. */
  url?: string;
  /** Default: THUMBWHEEL_API_KEY. */
  apiKey?: string;
  /** For every log that names none. */
  app?: string;
  version?: string | number;
  /** The most logs that may wait to be sent. Default: 10,000. */
  bufferSize?: number;
}

/** A log that is being made. */
export interface Trace extends LogLink {
  /** Adds fields, such as a score that is known only at the end. */
  set(fields: LogFields): void;
}

/** Other fields go to the log of each call that is in no trace. */
export interface WrapOptions extends LogFields {
  /** A folder that keeps replies, so that the same request is paid for once. True: .thumbwheel/cache. */
  cache?: string | boolean;
}

/**
 * One project on a Thumbwheel server.
 *
 * @example
 * const thumbwheel = new Thumbwheel("support-bot");
 * console.log(thumbwheel.log({ question: "2 + 2?", response: "4", score: 1 }).url);
 */
export class Thumbwheel {
  readonly #api: Api;
  readonly #buffer: LogBuffer;
  readonly #prompts: Prompts;
  readonly #defaults: LogFields;
  #tokenWarnedAt = -Infinity;

  constructor(project = "default", options: ThumbwheelOptions = {}) {
    if (typeof project !== "string")
      throw new TypeError('Name the project first, as in new Thumbwheel("support-bot", options).');
    const { url, apiKey = process.env.THUMBWHEEL_API_KEY, app, version, bufferSize = 10_000 } = options;
    this.#api = new Api(
      url || process.env.THUMBWHEEL_URL || `http://127.0.0.1:${DEFAULT_PORT}`,
      project,
      apiKey,
    );
    this.#buffer = new LogBuffer(this.#api, bufferSize);
    this.#prompts = new Prompts(this.#api);
    this.#defaults = { app, version };
  }

  /** How many logs have been given up on. */
  get dropped(): number {
    return this.#buffer.dropped;
  }

  /** Queues a log and returns at once. It never throws. */
  log(fields: LogFields): LogLink {
    const link = this.#link(fields?.id);
    try {
      this.#buffer.add(
        toJson(
          logOf({ ...this.#withDefaults(fields), id: link.id, createdAt: fields.createdAt ?? new Date() }),
        ),
      );
    } catch (error) {
      this.#buffer.drop(1, `A log could not be written as JSON: ${messageOf(error)}`);
    }
    return link;
  }

  /**
   * Makes one log of `work`, with what it returns as the output, and the steps and model calls in it. Within
   * another trace or an evaluation, it is a step of that one.
   */
  trace<Value>(fields: LogFields, work: (trace: Trace) => Value): Value {
    const outer = currentPlace()?.recording;
    if (outer) {
      const trace = { ...(outer.link ?? this.#link(fields.id)), set() {} };
      return step({ name: fields.app ?? "trace", input: logOf(fields).input }, () => work(trace));
    }
    const { recording, trace, end } = this.#open(fields);
    return watch({ recording }, () => work(trace), end);
  }

  /** A copy of an OpenAI client that logs its Chat Completions and Responses calls. */
  wrap<Client extends OpenAiClient>(client: Client, { cache, ...fields }: WrapOptions = {}): Client {
    return wrapClient(client, cache === true ? ".thumbwheel/cache" : cache || undefined, (input, begin) => {
      const { recording, end } = this.#open({ ...fields, input, id: undefined });
      const begun = begin({ recording });
      end({});
      return begun;
    });
  }

  /** Waits until the server has answered for every queued log. False if the time ran out first. */
  flush({ timeoutMs = 10_000 }: { timeoutMs?: number } = {}): Promise<boolean> {
    return this.#buffer.flush(timeoutMs);
  }

  /** Previews of the logs that match, newest first, including those that were still queued. */
  async listLogs({ q, filter, limit = 100 }: LogQuery = {}): Promise<LogPreview[]> {
    await this.flush();
    return this.#api.list("/logs", { q, filter }, limit);
  }

  /** One whole log. */
  async getLog(id: string): Promise<Log> {
    await this.flush();
    return this.#api.request("GET", `/logs/${encodeURIComponent(id)}`);
  }

  /**
   * The prompt of `tutor`, `tutor@3` or `tutor@production`. It is fetched again once it is `maxAgeMs` old, and the
   * last copy serves while the server is away.
   */
  prompt(name: string, { maxAgeMs = 60_000 }: { maxAgeMs?: number } = {}): Promise<Prompt> {
    return this.#prompts.get(name, maxAgeMs);
  }

  /** Runs a function and scorers over a dataset, and stores that as a run. */
  evaluate<Columns = Record<string, unknown>, Output = unknown>(
    options: EvaluateOptions<Columns, Output>,
  ): Promise<Evaluation> {
    return evaluate(this.#api, this.#withDefaults(options));
  }

  async feedback(feedback: Feedback): Promise<void> {
    await this.#api.request("POST", "/feedback", { id: randomUUID(), ...feedback });
  }

  /**
   * For the feedback component. Null where this user is not to be asked, or where the server is away, so that a
   * chat goes on without thumbs. `expiresIn` is in seconds.
   */
  async feedbackToken(request: {
    logId: string;
    userId?: string | number;
    expiresIn?: number;
  }): Promise<string | null> {
    try {
      type Reply = { token: string | null };
      return (await this.#api.send<Reply>("POST", "/feedback-tokens", toJson(request), TOKEN_MS)).token;
    } catch (error) {
      if (!isTransient(error)) throw error;
      if (Date.now() - this.#tokenWarnedAt >= WARNING_GAP_MS) {
        this.#tokenWarnedAt = Date.now();
        console.warn(`Thumbwheel gave no feedback token. ${error.message}`);
      }
      return null;
    }
  }

  /** Puts a chat in the inbox. */
  async flag(flag: { logId: string; reason?: string }): Promise<void> {
    await this.#api.request("POST", "/flags", { id: randomUUID(), ...flag });
  }

  #withDefaults<Fields extends Pick<LogFields, "app" | "version">>(fields: Fields): Fields {
    const { app = this.#defaults.app, version = this.#defaults.version } = fields;
    return { ...fields, app, version };
  }

  #link(given: string | undefined): LogLink {
    const id = String(given ?? randomUUID());
    return { id, url: `${this.#api.pages}/logs?${new URLSearchParams({ log: id })}` };
  }

  #open(given: LogFields): {
    recording: Recording;
    trace: Trace;
    end(outcome: { output?: unknown; error?: string }): void;
  } {
    const link = this.#link(given.id);
    const recording = new Recording({ link });
    const fields: LogFields = { createdAt: new Date() };
    const set = (more: LogFields): void => {
      for (const [name, value] of Object.entries(more))
        if (value !== undefined) fields[name] = snapshot(value);
    };
    set(given);
    const start = performance.now();
    const end = ({ output, error }: { output?: unknown; error?: string }): void => {
      const isOwn = output !== undefined && !isStream(output);
      if (isOwn && !hasOutput(fields)) set({ output });
      recording.close(() => {
        const { steps, lastText } = recording;
        // With no answer of its own, the last model call's is the log's, and so is its fault.
        const ofModel = hasOutput(fields)
          ? {}
          : { output: lastText, error: steps.findLast(({ kind }) => kind === "model")?.error };
        const latencyMs = Math.round(performance.now() - start);
        this.log({
          latencyMs,
          ...ofModel,
          ...(error && { error }),
          ...fields,
          id: link.id,
          steps: [...(fields.steps ?? []), ...steps],
        });
      });
    };
    return { recording, trace: { ...link, set }, end };
  }
}
