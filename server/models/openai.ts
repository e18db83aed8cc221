import OpenAI, { APIError } from "openai";
import { messageOf } from "../../shared/errors.ts";
import { clip } from "../../shared/values.ts";
import { CallError, FatalCallError } from "../base/calls.ts";
import { type OpenReply, open, textOfReply } from "../base/http-client.ts";
import { tryParseJson } from "../base/json.ts";
import { BadRequestError, NotServedError } from "./errors.ts";
import type { Provider } from "./providers.ts";
import { chatReplyOf, embeddingReplyOf } from "./replies.ts";
import { readStreamedReply } from "./streamed-reply.ts";
import type { ChatReply, ChatRequest, EmbeddingReply, EmbeddingRequest } from "./types.ts";

/** From the most that a server may offer to the least. */
const WAYS_TO_STREAM = [{ stream: true, stream_options: { include_usage: true } }, { stream: true }, {}];

interface Endpoint {
  url: URL;
  headers: Record<string, string>;
}

/**
 * One try at a call to one server. Time-outs and retries are the caller's. The client addresses requests and reads
 * errors. It prepares each endpoint once, as doing so for every call is a sixth of a run's processor time.
 */
export class OpenAiServer {
  readonly #provider: Provider;
  readonly #client: OpenAI;
  readonly #endpoints = new Map<string, Promise<Endpoint>>();
  /** For each model, the first of WAYS_TO_STREAM that has worked. */
  readonly #ways = new Map<string, number>();

  constructor(provider: Provider) {
    this.#provider = provider;
    this.#client = new OpenAI({
      baseURL: provider.baseUrl,
      // The client insists on a key, and local servers need none.
      apiKey: provider.apiKey || "none",
      defaultHeaders: { ...(!provider.apiKey && { authorization: null }), ...provider.headers },
      defaultQuery: provider.query,
      organization: null,
      project: null,
    });
  }

  async chat(request: ChatRequest, signal: AbortSignal): Promise<ChatReply> {
    const start = performance.now();
    const reply = await this.#post("/chat/completions", request, signal);
    return chatReplyOf(await textOfReply(reply), request.model, Math.round(performance.now() - start));
  }

  async stream(
    request: ChatRequest,
    signal: AbortSignal,
    onContent: (text: string) => void,
  ): Promise<ChatReply> {
    for (let way = this.#ways.get(request.model) ?? 0; ; way++) {
      const start = performance.now();
      let reply: OpenReply;
      try {
        reply = await this.#post("/chat/completions", { ...request, ...WAYS_TO_STREAM[way] }, signal);
      } catch (error) {
        // Not every server says which field it refuses, so the options go whatever it says.
        const mayHelp =
          error instanceof BadRequestError && (way === 0 || (way === 1 && /stream/i.test(error.message)));
        if (mayHelp) continue;
        throw error;
      }
      this.#ways.set(request.model, way);
      const text = reply.headers["content-type"]?.includes("event-stream")
        ? await readStreamedReply(reply.body, onContent).catch(reply.rethrow)
        : await textOfReply(reply);
      return chatReplyOf(text, request.model, Math.round(performance.now() - start));
    }
  }

  async embed(request: EmbeddingRequest, signal: AbortSignal): Promise<EmbeddingReply> {
    const start = performance.now();
    const reply = await this.#post("/embeddings", request, signal);
    return embeddingReplyOf(await textOfReply(reply), request, Math.round(performance.now() - start));
  }

  async #prepare(path: string): Promise<Endpoint> {
    const { url, req } = await this.#client.buildRequest({ method: "post", path, body: {} });
    return { url: new URL(url), headers: Object.fromEntries(req.headers) };
  }

  async #post(path: string, body: { model: string }, signal: AbortSignal): Promise<OpenReply> {
    const endpoint = this.#endpoints.get(path) ?? this.#prepare(path);
    this.#endpoints.set(path, endpoint);
    const { url, headers } = await endpoint;
    const reply = await open(url, { method: "POST", headers, body: JSON.stringify(body), signal });
    if (reply.status < 300) return reply;
    const text = await textOfReply(reply).catch(messageOf);
    const json = tryParseJson(text) as object | undefined;
    const error = APIError.generate(reply.status, json, json ? undefined : text, new Headers(reply.headers));
    throw this.#explain(error, body.model);
  }

  #explain(error: APIError, model: string): Error {
    const { baseUrl, keySetting, urlSetting } = this.#provider;
    const { status = 0 } = error;
    const header = (name: string): string | undefined => error.headers?.get(name) ?? undefined;
    const said = clip(error.message.replace(/^\d+ /, "").trim(), 500).replace(/(?<![.?!])$/, ".");
    const message = `${new URL(baseUrl).host} answered HTTP ${status}: ${said}`;

    if (status === 401) return new FatalCallError(`${message} The key was refused. Check ${keySetting}.`);
    // Azure sends the same code for a passing limit, and then adds Retry-After.
    if ([error.code, error.type].includes("insufficient_quota") && !header("retry-after")) {
      return new FatalCallError(
        `${message} The quota is used up. Add credit to the account, or change ${keySetting}.`,
      );
    }
    if (status === 403) return new NotServedError(`${message} Check that ${keySetting} may use "${model}".`);
    if (status === 404) {
      const hint = new URL(baseUrl).pathname === "/" ? ", which for most servers ends in /v1" : "";
      return new NotServedError(`${message} Check the model's name, "${model}", and ${urlSetting}${hint}.`);
    }
    if (status === 400 || status === 422) return new BadRequestError(message);
    return CallError.fromResponse(message, status, header);
  }
}
