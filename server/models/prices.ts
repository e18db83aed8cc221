import type { Price } from "../../shared/apps/app.ts";
import type { ModelReply } from "./types.ts";

type PriceTable = typeof import("@pydantic/genai-prices");

/** Behind an unknown address, such as a proxy, only these makers' closed models have a price that can be told. */
const SOLE_SELLERS = ["openai", "anthropic", "google"];
const OPEN_WEIGHTS = /gpt-oss|gemma/i;

const MOST_REMEMBERED = 10_000;
/** By then the first requests have left. */
const SENDING_MS = 60;

/** Prices replies, in US dollars, from the suite's own prices or else the maintained table. */
export class Pricer {
  readonly #overrides: Record<string, Price>;
  // A look-up in the table costs as much as the rest of a cached call, and token counts repeat.
  readonly #remembered = new Map<string, number | null>();
  #table: PriceTable | undefined;
  #loading: NodeJS.Timeout | undefined;

  constructor(overrides: Record<string, Price>) {
    this.#overrides = overrides;
  }

  /** Loads the table, which is large, while a reply is being waited for. */
  loadSoon(): void {
    this.#loading ??= setTimeout(() => void import("@pydantic/genai-prices"), SENDING_MS).unref();
  }

  async costOf(
    model: string,
    { usage, model: answeredBy }: Pick<ModelReply, "usage" | "model">,
    baseUrl?: string,
  ): Promise<number | null> {
    if (!usage) return null;
    const { inputTokens, outputTokens } = usage;
    const cachedTokens = Math.min(usage.cachedInputTokens ?? 0, inputTokens);
    const price = this.#overrides[model];
    if (price) {
      const input =
        (inputTokens - cachedTokens) * price.input + cachedTokens * (price.cached_input ?? price.input);
      return (input + outputTokens * price.output) / 1e6;
    }

    const key = [baseUrl, model, answeredBy, inputTokens, cachedTokens, outputTokens].join(" ");
    if (!this.#remembered.has(key)) {
      if (this.#remembered.size >= MOST_REMEMBERED) this.#remembered.clear();
      this.#table ??= await import("@pydantic/genai-prices");
      const table = this.#table;
      const tokens = {
        input_tokens: inputTokens,
        cache_read_tokens: cachedTokens,
        output_tokens: outputTokens,
      };
      const lookUp = (name: string): number | undefined => {
        const atAddress = baseUrl ? table.calcPrice(tokens, name, { providerApiUrl: baseUrl }) : null;
        if (atAddress || OPEN_WEIGHTS.test(name)) return atAddress?.total_price;
        const byName = table.calcPrice(tokens, name);
        return byName && SOLE_SELLERS.includes(byName.provider.id) ? byName.total_price : undefined;
      };
      // On Azure the requested name is a deployment's, and only the reply names the model.
      this.#remembered.set(key, lookUp(model) ?? lookUp(answeredBy) ?? null);
    }
    return this.#remembered.get(key) ?? null;
  }
}
