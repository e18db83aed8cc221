import { z } from "zod";
import { nameSchema } from "../api.ts";
import { operationNamesSchema } from "../apps/api-tools.ts";
import { appSchema, priceSchema, providerSchema } from "../apps/app.ts";
import { checkListSchema } from "../checks/check.ts";
import { judgeSettingsSchema } from "../checks/judge.ts";
import { gateSchema } from "./gate.ts";

export const caseFileSchema = z.strictObject({
  file: z.string().min(1),
  sheet: z.string().optional().describe("The sheet to read, where a workbook has several."),
  encoding: z.string().optional().describe("Default: utf-8."),
  input: z.string().optional().describe("The column that holds the input."),
  expected: z.string().optional().describe("The column that holds the expected answer."),
  id: z.string().optional().describe("The column that holds each case's id."),
});
export type CaseFile = z.infer<typeof caseFileSchema>;

const casesSchema = z.union(
  [z.string().min(1), z.array(z.unknown()), caseFileSchema, z.strictObject({ dataset: nameSchema })],
  "expected a file name, a list of cases, {file: …} or {dataset: …}",
);

export const runSettingsSchema = z.strictObject({
  concurrency: z.number().int().min(1).max(1000).default(8).describe("Calls in flight at once."),
  repeats: z.number().int().min(1).max(100).default(1).describe("Answers to ask for per case."),
  timeout: z.number().positive().max(86_400).default(120).describe("Seconds that one call may take."),
  retries: z.number().int().min(0).max(20).default(2).describe("Further tries after a passing fault."),
});
export type RunSettings = z.infer<typeof runSettingsSchema>;

export const suiteSchema = z.strictObject({
  project: nameSchema.optional(),
  name: nameSchema.optional().describe("Also names the dataset. Default: the file's name."),
  description: z.string().optional(),
  cases: casesSchema,
  apps: z.array(appSchema).min(1, "a suite needs at least one app"),
  checks: checkListSchema.default([]),
  judge: judgeSettingsSchema.optional(),
  gate: gateSchema.optional(),
  providers: z.record(z.string(), providerSchema).default({}),
  prices: z.record(z.string(), priceSchema).default({}).describe("By model name. Overrides the price table."),
  recordings: z.string().optional().describe("The file that --record writes and --replay reads."),
  allow_writes: operationNamesSchema
    .optional()
    .describe("The API operations that a run really sends, though they change data."),
  ...runSettingsSchema.shape,
});
export type SuiteDefinition = z.infer<typeof suiteSchema>;

/** In draft 7, which is what editors' YAML support reads. It describes a file as typed, before defaults. */
export function suiteJsonSchema(): object {
  return { ...z.toJSONSchema(suiteSchema, { io: "input", target: "draft-7" }), title: "Thumbwheel suite" };
}
