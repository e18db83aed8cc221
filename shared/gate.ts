import { z } from "zod";

const rate = z.number().min(0).max(1, "expected a rate from 0 to 1, such as 0.9 for 90%");

export const gateSchema = z.strictObject({ min_pass_rate: rate.optional() });
export type Gate = z.infer<typeof gateSchema>;

/** One rule of a gate that a run broke. */
export interface GateFailure {
  rule: string;
  message: string;
}
