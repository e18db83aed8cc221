import { z } from "zod";
import { fitsPath, nameSchema } from "../api.ts";
import { LIMITS } from "../limits.ts";
import { isRecord } from "../values.ts";
import { stepSchema } from "./step.ts";

const record = z.record(z.string(), z.unknown());
const tokens = z.number().int().min(0).nullable().default(null);

/** Apps pass on the `usage` of a model's reply as it is. */
function withOwnTokenNames(value: unknown): unknown {
  if (!isRecord(value)) return value;
  return {
    inputTokens: value.inputTokens ?? value.input_tokens ?? value.prompt_tokens,
    outputTokens: value.outputTokens ?? value.output_tokens ?? value.completion_tokens,
  };
}

const usage = z.preprocess(withOwnTokenNames, z.object({ inputTokens: tokens, outputTokens: tokens }));

/** Ids are often numbers in the app that sends them. */
function textOrNumber(longest: number, ...checks: z.core.$ZodCheck<string>[]) {
  const tooLong = `this can have at most ${longest} characters`;
  const text = z
    .string()
    .min(1, "this cannot be empty")
    .max(longest, tooLong)
    .check(...checks);
  return z.union([text, z.number().transform(String)], `expected text of 1 to ${longest} characters`);
}

/** A field that is null is as good as absent, whichever of the two the sender's language prefers. */
function withoutNulls(value: unknown): unknown {
  if (!isRecord(value) || !Object.values(value).includes(null)) return value;
  return Object.fromEntries(Object.entries(value).filter(([, field]) => field !== null));
}

export const newScoreSchema = z
  .object({
    name: z.string().trim().min(1, "a score needs a name").max(200),
    value: z.union([z.number(), z.boolean()], "expected a number, true or false"),
    passed: z.boolean().nullish().describe("Default: the value, where that is true or false."),
    reason: z.string().nullish(),
  })
  .meta({ id: "NewScore" });
export type NewScore = z.infer<typeof newScoreSchema>;

const logFields = z.looseObject({
  id: textOrNumber(LIMITS.idLength, fitsPath)
    .optional()
    .describe("A log whose id is known already is left as it is."),
  createdAt: z.iso
    .datetime({ offset: true, error: "expected a time with its zone, such as 2026-03-01T09:30:00Z" })
    .refine((time) => !(Date.parse(time) < 0 || Date.parse(time) > 2.5e14), "expected a time from 1970 on")
    .optional()
    .describe("Default: when it arrives."),
  input: z.unknown().optional().describe("Text, JSON or chat messages."),
  output: z.unknown().optional(),
  error: z.string().optional().describe("Why the app gave no answer."),
  app: nameSchema.optional(),
  version: textOrNumber(200).optional().describe("A version's number, or any text, which names one."),
  userId: textOrNumber(256).optional(),
  conversationId: textOrNumber(256).optional(),
  metadata: record.optional().describe("Any field that is not listed here is kept in it too."),
  variables: record.optional().describe("What the prompt was filled with, beside the input."),
  steps: z.array(z.preprocess(withoutNulls, stepSchema.extend({ usage: usage.optional() }))).optional(),
  scores: z.array(newScoreSchema).optional(),
  usage: usage.optional().describe("Default: the sum of the steps."),
  cost: z.number().min(0).optional().describe("US dollars. Default: the sum of the steps."),
  latencyMs: z.number().min(0).optional(),
});

export const LOG_FIELDS = Object.keys(logFields.shape);

export const sentLogSchema = z.preprocess(withoutNulls, logFields);
/** A log from production, as its app reports it. */
export type SentLog = z.output<typeof sentLogSchema>;

export const logBatchSchema = z.object({ logs: z.array(logFields.meta({ id: "NewLog" })) });

export const logReceiptSchema = z
  .object({
    ids: z.array(z.string()).describe("Of the logs that are stored, in the order of the batch."),
    rejected: z.array(z.object({ index: z.number().int(), error: z.string() })),
  })
  .meta({ id: "LogReceipt" });
export type LogReceipt = z.infer<typeof logReceiptSchema>;
