import OpenAI, { APIError } from "openai";
import manifest from "../../package.json" with { type: "json" };
import { messageOf } from "../../shared/errors.ts";
import { asSentence } from "../../shared/format.ts";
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

/**
 * One try at a call to one server. Time-outs and retries are the caller's. The client addresses requests and reads
 * errors. It does not send them, as its headers and `fetch` would cost a run a sixth of its processor time.
 */
export class OpenAiServer {
  readonly #provider: Provider;
  readonly #client: OpenAI;
  readonly #headers: Record<string, string>;
  readonly #urls = new Map<string, URL>();
  /** For each model, the first of WAYS_TO_STREAM that has worked. */
  readonly #ways = new Map<string, number>();

  constructor(provider: Provider) {
    this.#provider = provider;
    // The client insists on a key, and local servers need none.
    this.#client = new OpenAI({ baseURL: provider.baseUrl, defaultQuery: provider.query, apiKey: "none" });
    this.#headers = {
      accept: "application/json",
      "content-type": "application/json",
      "user-agent": `thumbwheel/${manifest.version}`,
      ...(provider.apiKey && { authorization: `Bearer ${provider.apiKey}` }),
      ...provider.headers,
    };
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

  async #post(path: string, body: { model: string }, signal: AbortSignal): Promise<OpenReply> {
    const url = this.#urls.get(path) ?? new URL(this.#client.buildURL(path, null));
    this.#urls.set(path, url);
    const headers = this.#headers;
    const reply = await open(url, { method: "POST", headers, body: JSON.stringify(body), signal });
    if (reply.status < 300) return reply;
    const text = await textOfReply(reply).catch(messageOf);
    // Gemini puts its error in a list. The client quotes the text where there is no `error`, as from vLLM.
    const [json] = [tryParseJson(text)].flat();
    const error = APIError.generate(reply.status, Object(json), text, new Headers(reply.headers));
    throw this.#explain(error, body.model);
  }

  #explain(error: APIError, model: string): Error {
    const { baseUrl, keySetting, urlSetting } = this.#provider;
    const { status = 0 } = error;
    const header = (name: string): string | undefined => error.headers?.get(name) ?? undefined;
    const said = asSentence(clip(error.message.replace(/^\d+ /, "").trim(), 500));
    const message = `${new URL(baseUrl).host} answered HTTP ${status}: ${said}`;

    // Gemini refuses a key with 400, and tells that from a bad request only in words.
    if (status === 401 || (status === 400 && /\bvalid API key\b/.test(said)))
      return new FatalCallError(`${message} The key was refused. Check ${keySetting}.`);
    // Azure sends the same code for a passing limit, and then adds Retry-After.
    const isUnpaid = status === 402 || [error.code, error.type].includes("insufficient_quota");
    if (isUnpaid && !header("retry-after")) {
      return new FatalCallError(
        `${message} The quota is used up. Add credit to the account, or change ${keySetting}.`,
      );
    }
    // OpenRouter also answers 403 to an input that its moderation flags, which says nothing of other cases.
    if (status === 403 && !/moderation/i.test(said))
      return new NotServedError(`${message} Check that ${keySetting} may use "${model}".`);
    if (status === 404) {
      const hint = new URL(baseUrl).pathname === "/" ? ", which for most servers ends in /v1" : "";
      return new NotServedError(`${message} Check the model's name, "${model}", and ${urlSetting}${hint}.`);
    }
    if (status === 400 || status === 422) return new BadRequestError(message);
    return CallError.fromResponse(message, status, header);
  }
}
