import { z } from "zod";
import { idSchema, intervalSchema } from "../api.ts";
import { queueRunSchema } from "./queue.ts";
import { reviewerSchema } from "./review.ts";

const count = z.number().int();

export const blindPairSchema = z
  .object({ caseId: z.string(), left: z.string().describe("A log's id."), right: z.string() })
  .meta({ id: "BlindPair", description: "Two runs' answers to one case, with the sides shuffled." });
export type BlindPair = z.infer<typeof blindPairSchema>;

export const preferenceSchema = z
  .object({
    left: idSchema.describe("A log's id."),
    right: idSchema,
    choice: z
      .enum(["left", "right", "tie"])
      .nullable()
      .describe("The better answer. Null takes a choice back."),
    reviewer: reviewerSchema,
  })
  .meta({ id: "Preference" });
export type Preference = z.infer<typeof preferenceSchema>;

export const winRateSchema = z
  .object({
    base: queueRunSchema,
    new: queueRunSchema,
    pairs: count.describe("Cases that the two runs answered differently."),
    identical: count.describe("Cases that they answered alike, which nobody is asked about."),
    wins: count.describe("Pairs in which more reviewers preferred the new run's answer than the base's."),
    losses: count,
    ties: count,
    winRate: z.number().nullable().describe("wins / (wins + losses)."),
    interval: intervalSchema.nullable(),
    pValue: z.number().describe("Of the exact sign test."),
    verdict: z.enum(["better", "worse", "inconclusive"]),
  })
  .meta({ id: "WinRate" });
export type WinRate = z.infer<typeof winRateSchema>;
