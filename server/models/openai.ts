import OpenAI, { APIError } from "openai";
import { clip } from "../../shared/values.ts";
import { CallError, FatalCallError } from "../base/calls.ts";
import { bytesOf, faultOf, open } from "../base/http-client.ts";
import { BadRequestError, NotServedError } from "./errors.ts";
import type { Provider } from "./providers.ts";
import { chatReplyOf, embeddingReplyOf } from "./replies.ts";
import { readStreamedReply } from "./streamed-reply.ts";
import type { ChatReply, ChatRequest, EmbeddingReply, EmbeddingRequest } from "./types.ts";

const utf8 = new TextDecoder();

/** The parts of `fetch` that the client uses, without the cost of web streams. */
async function leanFetch(address: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const { status, headers, body } = await open(new URL(String(address)), {
    method: "POST",
    headers: Object.fromEntries(init.headers as Headers),
    body: init.body as string,
    signal: init.signal ?? undefined,
  });
  const reply = {
    ok: status >= 200 && status < 300,
    status,
    url: String(address),
    headers: new Headers(headers),
    body,
    text: async () => utf8.decode(await bytesOf(body)),
  };
  return reply as unknown as Response;
}

/** Puts a reply that breaks off into words. */
function whole(reading: Promise<string>, { url }: Response, signal: AbortSignal): Promise<string> {
  return reading.catch((error: unknown) => {
    throw signal.aborted ? error : faultOf(error, new URL(url));
  });
}

/** From the most that a server may offer to the least. */
const WAYS_TO_STREAM = [{ stream: true, stream_options: { include_usage: true } }, { stream: true }, {}];

/** One try at a call to one server. Time-outs and retries are the caller's. */
export class OpenAiServer {
  readonly #provider: Provider;
  readonly #client: OpenAI;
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
      maxRetries: 0,
      timeout: 2 ** 31 - 1,
      fetch: leanFetch,
    });
  }

  async chat(request: ChatRequest, signal: AbortSignal): Promise<ChatReply> {
    const start = performance.now();
    const text = await this.#post("/chat/completions", request, signal);
    return chatReplyOf(text, request.model, Math.round(performance.now() - start));
  }

  async stream(
    request: ChatRequest,
    signal: AbortSignal,
    onContent: (text: string) => void,
  ): Promise<ChatReply> {
    for (let way = this.#ways.get(request.model) ?? 0; ; way++) {
      const start = performance.now();
      let response: Response;
      try {
        response = await this.#send("/chat/completions", { ...request, ...WAYS_TO_STREAM[way] }, signal);
      } catch (error) {
        // Not every server says which field it refuses, so the options go whatever it says.
        const mayHelp =
          error instanceof BadRequestError && (way === 0 || (way === 1 && /stream/i.test(error.message)));
        if (mayHelp) continue;
        throw error;
      }
      this.#ways.set(request.model, way);
      const isStream = response.headers.get("content-type")?.includes("event-stream");
      const reading = isStream
        ? readStreamedReply(response.body as AsyncIterable<Uint8Array>, onContent)
        : response.text();
      const text = await whole(reading, response, signal);
      return chatReplyOf(text, request.model, Math.round(performance.now() - start));
    }
  }

  async embed(request: EmbeddingRequest, signal: AbortSignal): Promise<EmbeddingReply> {
    const start = performance.now();
    const text = await this.#post("/embeddings", request, signal);
    return embeddingReplyOf(text, request, Math.round(performance.now() - start));
  }

  async #post(path: string, body: { model: string }, signal: AbortSignal): Promise<string> {
    const response = await this.#send(path, body, signal);
    return whole(response.text(), response, signal);
  }

  async #send(path: string, body: { model: string }, signal: AbortSignal): Promise<Response> {
    try {
      return await this.#client.post(path, { body, signal }).asResponse();
    } catch (error) {
      if (!(error instanceof APIError)) throw error;
      throw error.status === undefined ? (error.cause ?? error) : this.#explain(error, body.model);
    }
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
