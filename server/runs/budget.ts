import { inArray, sql } from "drizzle-orm";
import { UserError } from "../../shared/errors.ts";
import { formatCost } from "../../shared/format.ts";
import { sumOf } from "../db/queries.ts";
import { only, type Reader } from "../db/types.ts";
import type { NewLog } from "../logs/logs.ts";
import { runTables } from "./tables.ts";

export class OverBudget extends UserError {}

export async function costOfRuns(db: Reader, ids: string[]): Promise<number> {
  const { results } = runTables(db);
  const rows = await db
    .select({ cost: sumOf(sql`coalesce(${results.cost}, 0) + coalesce(${results.judgeCost}, 0)`) })
    .from(results)
    .where(inArray(results.runId, ids));
  return only(rows).cost ?? 0;
}

/** Sums of prices differ in their last digits, and a cost that just meets the cap is within it. */
const ROUNDING = 1e-12;

/**
 * The gate's `max_cost`, over all of a suite's apps and judges. Cached replies count at their price, so that
 * running again never creeps past the cap, and the verdict does not depend on what is in the cache.
 */
export class Budget {
  readonly #cap: number;
  readonly #controller = new AbortController();
  #cost = 0;

  constructor(cap = Number.POSITIVE_INFINITY) {
    this.#cap = cap;
  }

  /** Aborts once the cap is passed, or can no longer be held. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  get exceeded(): OverBudget | undefined {
    return this.signal.reason;
  }

  /** Counts what runs have cost before they are resumed. */
  countStored(cost: number): void {
    this.#add(cost);
  }

  count({ steps, scores }: Pick<NewLog, "steps" | "scores">): void {
    if (this.#cap === Number.POSITIVE_INFINITY) return;
    for (const { kind, name, cost, error } of [...steps, ...scores.flatMap((score) => score.steps ?? [])]) {
      if (error) continue;
      if (typeof cost === "number") this.#add(cost);
      else if (kind === "model") {
        const remedy = `Add the model under "prices", or have the step report its cost`;
        this.#stop(`a call to "${name}" has an unknown cost, so the cap cannot be held. ${remedy}`);
      }
    }
  }

  #add(cost: number): void {
    this.#cost += cost;
    if (this.#cost > this.#cap + ROUNDING)
      this.#stop(`the cost has passed the cap of ${formatCost(this.#cap)}`);
  }

  #stop(message: string): void {
    this.#controller.abort(new OverBudget(message));
  }
}
