import type { Step } from "../../shared/logs/step.ts";
import { textOf, valueAt } from "../../shared/values.ts";
import { Pricer } from "./prices.ts";

const pricer = new Pricer({});

/** The steps that a client reported, with a cost for each model call that gives its tokens and has a known price. */
export async function withCosts(steps: Step[]): Promise<Step[]> {
  const priced: Step[] = [];
  for (const step of steps) {
    const { inputTokens = null, outputTokens = null } = step.usage ?? {};
    if (step.kind !== "model" || step.cost !== undefined || inputTokens === null || outputTokens === null) {
      priced.push(step);
      continue;
    }
    const model = textOf(valueAt(step.output, "model")) || step.name;
    const cost = await pricer.costOf(step.name, { model, usage: { inputTokens, outputTokens } });
    priced.push({ ...step, cost });
  }
  return priced;
}
