export { ThumbwheelError } from "./api.ts";
export type { EvaluateOptions } from "./evaluate.ts";
export type { Evaluation, Result } from "./evaluation.ts";
export { type MapOptions, map } from "./map.ts";
export type { Answer, Case, Scorer, Verdict } from "./scorers.ts";
export { type StepOptions, step } from "./steps.ts";
export { type Options, Thumbwheel, type Trace, type WrapOptions } from "./thumbwheel.ts";
export type * from "./types.ts";
