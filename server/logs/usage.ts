import type { Step, Usage } from "../../shared/logs/step.ts";

function sumKnown(values: (number | null | undefined)[]): number | null {
  const known = values.filter((value) => typeof value === "number");
  return known.length > 0 ? known.reduce((total, value) => total + value) : null;
}

/** What the model calls among these steps add up to. One call of unknown cost makes the whole cost unknown. */
export function usageOfSteps(steps: Step[]): Usage & { cost: number | null; cached: boolean } {
  const calls = steps.filter((step) => !step.error && (step.kind === "model" || step.usage || step.cost));
  return {
    inputTokens: sumKnown(calls.map(({ usage }) => usage?.inputTokens)),
    outputTokens: sumKnown(calls.map(({ usage }) => usage?.outputTokens)),
    cost: calls.every(({ cost }) => typeof cost === "number")
      ? sumKnown(calls.map(({ cost }) => cost))
      : null,
    cached: calls.length > 0 && calls.every(({ cached }) => cached),
  };
}
