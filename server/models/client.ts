import type { Price } from "../../shared/apps/app.ts";
import { messageOf } from "../../shared/errors.ts";
import type { Step } from "../../shared/logs/step.ts";
import { CallError, type CallPolicy, FatalCallError, UnreachableError, withRetries } from "../base/calls.ts";
import type { Environment } from "../base/environment.ts";
import { hashOf } from "../base/identity.ts";
import { answerOf } from "./answer.ts";
import type { ReplyCache } from "./cache.ts";
import { NotServedError } from "./errors.ts";
import { withFallBack, without } from "./fall-back.ts";
import { placeAt } from "./limits.ts";
import { LiveText } from "./live-text.ts";
import type { OpenAiServer } from "./openai.ts";
import { Pricer } from "./prices.ts";
import type { Provider } from "./providers.ts";
import type { Recordings } from "./recordings.ts";
import { vectorsOf } from "./replies.ts";
import type {
  ChatAnswer,
  ChatReply,
  ChatRequest,
  EmbeddingReply,
  EmbeddingRequest,
  ModelCall,
  ModelReply,
} from "./types.ts";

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
  /** Fields that the request can do without, where the server refuses them. */
  dispensable?: string[];
  /** An answer that is not usable stays out of the cache. */
  isUsable?: (answer: ChatAnswer) => boolean;
  /** Takes the reply's words as they arrive. Once it has had any, the call is not tried again. */
  onText?: (text: string) => void;
}

/** What a chat and an embedding have in common. */
interface Exchange<Reply> {
  provider: Provider | undefined;
  request: ChatRequest | EmbeddingRequest;
  shown: ChatRequest | EmbeddingRequest;
  ask: (provider: Provider) => Promise<Reply>;
  isUsable?: (reply: Reply) => boolean;
  describe: (reply: Reply) => Pick<Step, "input" | "output">;
}

function pairOf(provider: Provider, model: string): string {
  return `${provider.baseUrl} ${model}`;
}

/** Every model call that Thumbwheel makes goes through here: cache, recordings, retries, cost and its step. */
export class ModelClient {
  readonly #options: ModelClientOptions;
  readonly #pricer: Pricer;
  readonly #servers = new Map<Provider, Promise<OpenAiServer>>();
  /** The address and model pairs that have answered at least once. */
  readonly #proven = new Set<string>();
  /** The dispensable fields that each pair has refused. */
  readonly #refused = new Map<string, string[]>();

  constructor(options: ModelClientOptions) {
    this.#options = options;
    this.#pricer = new Pricer(options.prices);
  }

  async chat(chat: Chat, call: ModelCall & CallPolicy): Promise<ChatAnswer> {
    const { request, dispensable = [], isUsable } = chat;
    const shown = this.#options.environment.mask(chat.shown ?? request);
    const live = chat.onText && new LiveText(chat.onText, this.#options.environment);
    const policy = live ? { ...call, mayRetry: () => !live.hasSent } : call;
    const reply = await this.#exchange<ChatReply>(call, {
      provider: chat.provider,
      request,
      shown,
      ask: async (provider) => {
        const pair = pairOf(provider, request.model);
        // The reply is kept under the whole request, so that the cache and a replay need not fall back again.
        const reply = await withFallBack(request, dispensable, this.#refused.get(pair) ?? [], (sent) =>
          this.#ask(provider, request.model, policy, (server, signal) => {
            live?.restart();
            return live ? server.stream(sent, signal, (text) => live.add(text)) : server.chat(sent, signal);
          }),
        );
        if (reply.dropped) this.#refused.set(pair, reply.dropped);
        return reply;
      },
      isUsable: isUsable && ((reply) => isUsable(answerOf(reply))),
      describe: ({ message, finishReason, model, dropped }) => ({
        input: dropped ? without(shown, dropped) : shown,
        output: { message, finishReason, model },
      }),
    });
    const answer = answerOf(reply);
    live?.finish(answer.text);
    return answer;
  }

  /** A vector for each text of the request. */
  async embed(
    provider: Provider | undefined,
    request: EmbeddingRequest,
    call: ModelCall & CallPolicy,
  ): Promise<Float32Array[]> {
    const reply = await this.#exchange<EmbeddingReply>(call, {
      provider,
      request,
      shown: this.#options.environment.mask(request),
      ask: (provider) =>
        this.#ask(provider, request.model, call, (server, signal) => server.embed(request, signal)),
      describe: ({ model, vectors }) => ({ output: { model, vectors: vectors.length } }),
    });
    return vectorsOf(reply);
  }

  async #exchange<Reply extends ModelReply>(call: ModelCall, exchange: Exchange<Reply>): Promise<Reply> {
    const { request, shown, provider } = exchange;
    try {
      const { reply, cached } = await this.#reply(exchange, call.repeat);
      this.#options.record?.add({ ...shown }, call.repeat, reply);
      const { usage, latencyMs } = reply;
      call.step({
        kind: "model",
        name: request.model,
        input: shown,
        ...exchange.describe(reply),
        usage: { inputTokens: usage?.inputTokens ?? null, outputTokens: usage?.outputTokens ?? null },
        cost: await this.#pricer.costOf(request.model, reply, provider?.baseUrl),
        latencyMs,
        cached,
      });
      return reply;
    } catch (error) {
      call.step({ kind: "model", name: request.model, input: shown, error: messageOf(error) });
      throw error;
    }
  }

  async #reply<Reply extends ModelReply>(
    { request, shown, provider, ask, isUsable }: Exchange<Reply>,
    repeat: number,
  ): Promise<{ reply: Reply; cached: boolean }> {
    const { cache, replay, environment } = this.#options;
    if (replay || !provider) {
      const reply = replay?.find(shown, repeat);
      if (reply) return { reply: reply as Reply, cached: true };
      throw new CallError(
        `${replay?.name} has no reply to this request, so the prompt, settings, case or repeats have changed. ` +
          "Run with --record to add it.",
      );
    }

    const key = cache ? hashOf([provider.baseUrl, provider.query, request, repeat]) : "";
    const known = await cache?.get(key);
    if (known) return { reply: known as Reply, cached: true };
    const reply = environment.mask(await ask(provider));
    if (isUsable?.(reply) ?? true) cache?.put(key, reply);
    return { reply, cached: false };
  }

  async #ask<Reply>(
    provider: Provider,
    model: string,
    policy: CallPolicy,
    send: (server: OpenAiServer, signal: AbortSignal) => Promise<Reply>,
  ): Promise<Reply> {
    // Loaded at the first call, as a cached or replayed run makes none.
    const loading =
      this.#servers.get(provider) ?? import("./openai.ts").then((it) => new it.OpenAiServer(provider));
    this.#servers.set(provider, loading);
    const server = await loading;
    this.#pricer.loadSoon();
    const pair = pairOf(provider, model);
    try {
      const admit = () => placeAt(provider, policy.signal);
      const reply = await withRetries({ ...policy, admit }, (signal) => send(server, signal));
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
