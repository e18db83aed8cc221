import type { Price } from "../../shared/app.ts";
import { messageOf } from "../../shared/errors.ts";
import { CallError, type CallPolicy, FatalCallError, withRetries } from "../base/calls.ts";
import type { Environment } from "../base/environment.ts";
import { UnreachableError } from "../base/http-client.ts";
import { hashOf } from "../base/identity.ts";
import { answerOf } from "./answer.ts";
import type { ReplyCache } from "./cache.ts";
import { NotServedError, OpenAiServer } from "./openai.ts";
import { Pricer } from "./prices.ts";
import type { Provider } from "./providers.ts";
import type { Recordings } from "./recordings.ts";
import type { ChatAnswer, ChatReply, ChatRequest, ModelCall } from "./types.ts";

export interface ModelClientOptions {
  environment: Environment;
  prices: Record<string, Price>;
  cache?: ReplyCache;
  /** Takes a copy of every reply. */
  record?: Recordings;
  /** The only source of replies, where given. */
  replay?: Recordings;
}

export interface Chat {
  /** Absent when replaying, which needs no server. */
  provider: Provider | undefined;
  request: ChatRequest;
  /** The request with `${NAME}` unexpanded, where that differs. This is the form that is stored. */
  shown?: ChatRequest;
}

/** Every model call that Thumbwheel makes goes through here: cache, recordings, retries, cost and its step. */
export class ModelClient {
  readonly #options: ModelClientOptions;
  readonly #pricer: Pricer;
  readonly #servers = new Map<Provider, OpenAiServer>();
  /** The address and model pairs that have answered at least once. */
  readonly #proven = new Set<string>();

  constructor(options: ModelClientOptions) {
    this.#options = options;
    this.#pricer = new Pricer(options.prices);
  }

  async chat(chat: Chat, call: ModelCall & CallPolicy): Promise<ChatAnswer> {
    const { request, shown = request, provider } = chat;
    const step = { kind: "model", name: request.model, input: shown } as const;
    try {
      const { reply, cached } = await this.#reply(chat, call);
      this.#options.record?.add(shown, call.repeat, reply);
      const { message, finishReason, model, usage, latencyMs } = reply;
      call.step({
        ...step,
        output: { message, finishReason, model },
        usage: { inputTokens: usage?.inputTokens ?? null, outputTokens: usage?.outputTokens ?? null },
        cost: await this.#pricer.costOf(request.model, reply, provider?.baseUrl),
        latencyMs,
        cached,
      });
      return answerOf(reply);
    } catch (error) {
      call.step({ ...step, error: messageOf(error) });
      throw error;
    }
  }

  async #reply(chat: Chat, call: ModelCall & CallPolicy): Promise<{ reply: ChatReply; cached: boolean }> {
    const { request, shown = request, provider } = chat;
    const { cache, replay, environment } = this.#options;
    if (replay || !provider) {
      const reply = replay?.find(shown, call.repeat);
      if (reply) return { reply, cached: true };
      throw new CallError(
        `${replay?.name} has no reply to this request, so the prompt, settings, case or repeats have changed. ` +
          "Run with --record to add it.",
      );
    }

    const key = cache ? hashOf([provider.baseUrl, provider.query, request, call.repeat]) : "";
    const known = await cache?.get(key);
    if (known) return { reply: known, cached: true };
    const reply = environment.mask(await this.#ask(provider, request, call));
    cache?.put(key, reply);
    return { reply, cached: false };
  }

  async #ask(provider: Provider, request: ChatRequest, policy: CallPolicy): Promise<ChatReply> {
    const server = this.#servers.get(provider) ?? new OpenAiServer(provider);
    this.#servers.set(provider, server);
    const pair = `${provider.baseUrl} ${request.model}`;
    try {
      const reply = await withRetries(policy, (signal) => server.chat(request, signal));
      this.#proven.add(pair);
      return reply;
    } catch (error) {
      // Before any answer these mean a wrong setting, which would fail every case alike. After one, an outage.
      if (this.#proven.has(pair)) throw error;
      if (error instanceof NotServedError) throw new FatalCallError(error.message);
      if (!(error instanceof UnreachableError)) throw error;
      throw new FatalCallError(`${error.message} Start the model server, or correct ${provider.urlSetting}.`);
    }
  }
}
