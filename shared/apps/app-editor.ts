import { z } from "zod";
import { nameSchema, timestampSchema } from "../api.ts";
import type { Log } from "../logs/log.ts";
import type { Step } from "../logs/step.ts";
import { runSchema } from "../runs/run.ts";
import { STORED_APP_KINDS } from "./app.ts";
import { labelSchema } from "./label.ts";

const count = z.number().int();
export const definitionSchema = z.record(z.string(), z.unknown()).describe("An app, as in a suite file.");

export const appSummarySchema = z
  .object({
    name: z.string(),
    kind: z.enum(STORED_APP_KINDS).nullable().describe("Null where only logs have named it."),
    model: z.string().nullable(),
    version: count.nullable().describe("The one saved last. Null where that is yet to be done."),
    versions: count,
    labels: z.array(labelSchema),
    createdAt: timestampSchema,
    changedAt: timestampSchema,
  })
  .meta({ id: "AppSummary" });
export type AppSummary = z.infer<typeof appSummarySchema>;

export const appDetailSchema = appSummarySchema
  .extend({
    definition: definitionSchema.describe("As it was typed or imported, which is what the editor opens."),
    dataset: z.string().nullable().describe("The dataset that holds its tests."),
    inputName: z.string().nullable().describe("What those call their input, such as `question`."),
    suite: z
      .record(z.string(), z.unknown())
      .describe("Its suite's other keys: checks, judge, gate and so on."),
    checksFrom: z.string().nullable().describe("For an app that a file defines, the run that gave `suite`."),
  })
  .meta({ id: "AppDetail" });
export type AppDetail = z.infer<typeof appDetailSchema>;

export const appVersionSchema = z
  .object({
    number: count,
    createdAt: timestampSchema,
    callable: z.boolean().describe("False where logs or an SDK only gave it a name."),
    lastRun: runSchema.nullable(),
    gate: z
      .object({
        run: z.object({ id: z.string(), number: count }),
        broken: z.array(z.string()).describe("What each broken rule said. Empty: the gate held."),
        caveat: z.string().optional(),
      })
      .nullable()
      .describe("Of its latest run that was held to a gate."),
  })
  .meta({ id: "AppVersion" });
export type AppVersionSummary = z.infer<typeof appVersionSchema>;

export const appImportSchema = z
  .object({
    apps: z.array(
      z.object({
        name: z.string(),
        version: count.nullable(),
        error: z.string().optional().describe("Why this server cannot call it yet. It is kept for editing."),
      }),
    ),
    datasets: z
      .array(
        z.object({
          name: z.string(),
          cases: z.object({ added: count, changed: count, unchanged: count, others: count }),
        }),
      )
      .describe("One, unless the assistants of an AI Spec have different tests."),
    notes: z.array(z.string()),
  })
  .meta({ id: "AppImport" });
export type AppImport = z.infer<typeof appImportSchema>;

export const offerSchema = z
  .object({
    defaultProvider: z.boolean().describe("OPENAI_API_KEY or OPENAI_BASE_URL is set."),
    providers: z.array(z.string()),
    hosts: z.array(z.string()),
    secrets: z
      .array(z.object({ name: z.string(), hosts: z.array(z.string()) }))
      .describe("Never their values."),
  })
  .meta({ id: "Offer" });
export type Offer = z.infer<typeof offerSchema>;

export const playgroundChatSchema = z
  .strictObject({
    app: nameSchema,
    version: count.min(1).optional(),
    definition: definitionSchema.optional().describe("In place of `version`: a draft, which is not stored."),
    messages: z.array(z.looseObject({ role: z.string() })).min(1),
    variables: z.record(z.string(), z.unknown()).optional().describe("Values for the prompt's other names."),
  })
  .refine(
    ({ version, definition }) => (version === undefined) !== (definition === undefined),
    'give either "version" or "definition"',
  )
  .meta({ id: "PlaygroundChat" });
export type PlaygroundChat = z.infer<typeof playgroundChatSchema>;

export type PlaygroundAnswer = Pick<Log, "output" | "steps" | "usage" | "cost" | "latencyMs"> & {
  error?: string;
};

/** The data of each server-sent event. The last is the whole answer. */
export type PlaygroundEvent = { text: string } | { step: Step } | { answer: PlaygroundAnswer };
