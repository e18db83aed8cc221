import { z } from "zod";
import { idSchema, nameSchema } from "../../../shared/api.ts";
import { APP_KINDS, priceSchema, providerSchema } from "../../../shared/apps/app.ts";
import {
  knowledgeDocumentSchema,
  knowledgeSeenSchema,
  skippedDocumentSchema,
} from "../../../shared/apps/knowledge.ts";
import { checkSchema, type NamedCheck } from "../../../shared/checks/check.ts";
import { judgeSettingsSchema } from "../../../shared/checks/judge.ts";
import { scoreSchema } from "../../../shared/checks/score.ts";
import { FIELDS } from "../../../shared/datasets/dataset-columns.ts";
import { stepSchema } from "../../../shared/logs/step.ts";
import { gateSchema } from "../../../shared/runs/gate.ts";
import { resultStatusSchema } from "../../../shared/runs/run.ts";
import { runSettingsSchema } from "../../../shared/runs/suite.ts";
import type { CaseSource } from "../../datasets/reading/types.ts";

/** Checks a value and keeps it untouched, so that it has the hash and the order of keys that it was sent with. */
export function asSent<Value>(schema: z.ZodType<Value>): z.ZodType<Value> {
  return z.custom<Value>().superRefine((value, context) => {
    for (const { path, message } of schema.safeParse(value).error?.issues.slice(0, 3) ?? [])
      context.addIssue({ code: "custom", path, message });
  });
}

export const text = z.string().max(4096);
export const texts = z.array(text);
const record = z.record(z.string(), z.unknown());
export const whole = z
  .number()
  .int()
  .min(0)
  .max(2 ** 31 - 1);
export const ofRun = z.strictObject({ run: text });
/** Never the name by which a server knows its own runs. */
export const runner = z.string().regex(/^[0-9a-f]{12}$/);
export const side = z.enum(["file", "database"]).optional();
export const measure = z.enum(["checks", "reviews"]);

export const sourceOutlineSchema = z.strictObject({
  name: text,
  names: z.strictObject({ input: text.optional(), expected: text.optional() }),
  mapping: z.partialRecord(z.enum(FIELDS), text),
  columns: texts,
  hasTurns: z.boolean(),
  hasAttachments: z.boolean(),
  count: whole,
  notes: texts.optional(),
});

/** The route makes this from the lines that it was sent. JSON cannot hold its function. */
export const source = z.custom<CaseSource>((value) => typeof Object(value).batches === "function");

export const claim = z.strictObject({
  suite: text,
  file: text,
  replaces: text.optional(),
  author: z.string().max(200).nullish(),
});

export const definition = asSent(
  record.refine(
    (given) => APP_KINDS.some((kind) => kind in given),
    `an app needs one of ${APP_KINDS.join(", ")}`,
  ),
);

const basisJudge = judgeSettingsSchema.refine(
  // The server may run the check as a suite of its operator's has it, with that suite's environment.
  ({ model, embedding_model }) => !`${model} ${embedding_model}`.includes("${"),
  "a judge's model cannot read the server's environment",
);

export const checks = z.array(
  z.strictObject({
    definition: asSent(
      checkSchema.refine(({ name }) => name !== undefined, "a check needs a name") as z.ZodType<NamedCheck>,
    ),
    basis: asSent(
      z
        .strictObject({ judge: basisJudge.optional(), files: z.record(z.string(), text).optional() })
        .optional(),
    ).optional(),
  }),
);

export const gateNames = z.strictObject({ gate: gateSchema.optional(), checks: z.array(checkSchema) });

export const settings = runSettingsSchema.extend({
  tags: texts.optional(),
  apps: texts.optional(),
  cache: z.boolean().optional(),
});
export const calls = runSettingsSchema.pick({ timeout: true, retries: true });

export const frozenProviders = z.strictObject({
  providers: z.record(z.string(), providerSchema),
  prices: z.record(z.string(), priceSchema),
  baseUrl: text.optional(),
  ownServer: z.boolean(),
});
export const models = frozenProviders.extend({ judge: text.optional(), maxCost: z.number().optional() });

export const knowledge = z.strictObject({
  collections: z
    .array(
      z.strictObject({
        documents: z.array(asSent(knowledgeDocumentSchema)),
        skipped: z.array(skippedDocumentSchema),
      }),
    )
    .optional(),
  crawls: z.array(z.strictObject({ key: text, hash: text, crawledAt: z.iso.datetime() })).optional(),
  vectors: z.record(text, z.base64()).optional(),
  deliveries: texts.optional(),
});

export const startedApp = z.strictObject({
  name: nameSchema,
  definition,
  checks,
  knowledge: z.array(knowledge),
  knowledgeSeen: z.array(knowledgeSeenSchema).nullable(),
});

const amount = z.number().min(0).nullable();

export const sentResult = z.strictObject({
  // The server makes up the log's id.
  result: z.object({
    runId: idSchema,
    caseId: z.string(),
    repeat: whole,
    position: whole.min(1),
    revision: whole,
    status: resultStatusSchema,
    reason: z.string().nullable(),
    answerKey: idSchema.nullable(),
    outputHash: idSchema.nullable(),
    cached: z.boolean(),
    inputTokens: whole.nullable(),
    outputTokens: whole.nullable(),
    judgeTokens: whole.nullable(),
    cost: amount,
    judgeCost: amount,
    latencyMs: amount,
  }),
  log: z.strictObject({
    input: z.unknown().default(null),
    output: z.unknown().default(null),
    variables: asSent(record),
    error: z.string().nullish(),
    steps: z.array(asSent(stepSchema)),
    // A re-scoring carries over what the user's own code gave. A person's verdict is never a run's to give.
    scores: z.array(asSent(scoreSchema.strict().extend({ source: z.enum(["check", "api"]) }))),
  }),
});

const nanoseconds = z
  .string()
  .regex(/^[1-9]\d{0,19}$/)
  .transform(BigInt)
  .optional();
const hex = (digits: number) => z.string().regex(new RegExp(`^[0-9a-f]{${digits}}$`));

export const span = z
  .strictObject({
    traceId: hex(32),
    id: hex(16),
    parentId: hex(16).optional(),
    name: z.string(),
    isEntry: z.boolean(),
    start: nanoseconds,
    end: nanoseconds,
    failure: z.string().optional(),
    attributes: record,
    events: z.array(
      z
        .strictObject({ name: z.string(), time: z.string().optional(), attributes: record })
        .transform((event) => ({ ...event, time: event.time })),
    ),
    links: z.array(record),
    scope: z.string(),
    resource: record,
  })
  .transform(({ parentId, start, end, failure, ...rest }) => ({ ...rest, parentId, start, end, failure }));
