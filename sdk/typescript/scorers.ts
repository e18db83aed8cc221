import { messageOf } from "../../shared/errors.ts";
import { clip, isRecord } from "../../shared/values.ts";
import { toJson } from "./json.ts";
import { Recording, watch } from "./steps.ts";
import type { Score, Step } from "./types.ts";

/** A case as one flat object: its columns under their own names, beside these three. */
export type Case<Columns = Record<string, unknown>> = Columns & {
  id: string;
  input: unknown;
  expected: unknown;
};

export interface Answer<Columns = Record<string, unknown>, Output = unknown> {
  input: Case<Columns>["input"];
  expected: Case<Columns>["expected"];
  output: Output;
  variables: Case<Columns>;
  steps: Step[];
}

/** A number passes from 0.5. Null skips the case. */
export type ScorerOutput =
  | boolean
  | number
  | null
  | { passed?: boolean; value?: number | null; score?: number | null; reason?: string | null };

export type Scorer<Columns = Record<string, unknown>, Output = unknown> = (
  answer: Answer<Columns, Output>,
) => ScorerOutput | Promise<ScorerOutput>;

const PASS_MARK = 0.5;

function scoreOf(name: string, verdict: unknown): Omit<Score, "name"> {
  const fields = isRecord(verdict)
    ? verdict
    : { [typeof verdict === "boolean" ? "passed" : "value"]: verdict };
  const given = fields.value ?? fields.score;
  const value = typeof given === "number" && Number.isFinite(given) ? given : undefined;
  const reason = typeof fields.reason === "string" ? fields.reason : undefined;
  if (typeof fields.passed === "boolean")
    return {
      passed: fields.passed,
      value: value ?? Number(fields.passed),
      reason: reason ?? `${name} gave ${fields.passed}`,
    };
  if (value === undefined) {
    const shown = typeof verdict === "number" ? String(verdict) : clip(toJson(verdict) ?? "nothing", 200);
    throw new Error(
      `The scorer gave ${shown}. It must give true, false, a number, {passed, value, reason}, or null to skip the case.`,
    );
  }
  const passed = value >= PASS_MARK;
  return {
    passed,
    value,
    reason: reason ?? `${name} gave ${value}, ${passed ? "at least" : "under"} ${PASS_MARK}`,
  };
}

/** Nothing where the scorer skips the case. Its fault is its own error, and costs no other scorer its score. */
export async function applyScorer(name: string, score: () => unknown, repeat: number): Promise<Score[]> {
  const recording = new Recording({ repeat });
  const steps = (): Pick<Score, "steps"> => (recording.steps.length > 0 ? { steps: recording.steps } : {});
  try {
    const verdict = await watch({ recording }, score, () => {});
    return verdict === null ? [] : [{ name, ...scoreOf(name, verdict), ...steps() }];
  } catch (error) {
    return [{ name, value: null, passed: null, reason: messageOf(error), error: true, ...steps() }];
  }
}
