import type { LogFields } from "./types.ts";

const INPUT_NAMES = ["input", "question", "prompt", "query", "messages"];
const OUTPUT_NAMES = ["output", "response", "answer", "completion"];
const OWN_NAMES = [
  "id",
  "createdAt",
  "app",
  "version",
  "userId",
  "conversationId",
  "variables",
  "steps",
  "error",
  "usage",
  "cost",
  "latencyMs",
];

export function hasOutput(fields: LogFields): boolean {
  return OUTPUT_NAMES.some((name) => fields[name] !== undefined);
}

/** A log as the server takes it. */
export function logOf({ score, scores, metadata, ...rest }: LogFields): Record<string, unknown> {
  const others = new Map(Object.entries(rest).filter(([, value]) => value !== undefined));
  const take = (...names: string[]): unknown => {
    const name = names.find((one) => others.has(one)) ?? "";
    const value = others.get(name);
    others.delete(name);
    return value;
  };
  const listed = Array.isArray(scores)
    ? scores
    : Object.entries(scores ?? {}).map(([name, value]) => ({ name, value }));
  return {
    ...Object.fromEntries(OWN_NAMES.map((name) => [name, take(name) ?? undefined])),
    input: take(...INPUT_NAMES) ?? null,
    output: take(...OUTPUT_NAMES) ?? null,
    scores: [{ name: "score", value: score }, ...listed].filter(({ value }) =>
      typeof value === "number" ? Number.isFinite(value) : value !== undefined && value !== null,
    ),
    metadata: { ...Object.fromEntries(others), ...metadata },
  };
}
