import { z } from "zod";
import { idSchema } from "../api.ts";
import { STORED_APP_KINDS } from "../apps/app.ts";
import { caseSchema } from "../datasets/case.ts";
import { aboutSchema, newCaseSchema } from "../datasets/dataset.ts";
import { LIMITS } from "../limits.ts";

export const logIdsSchema = z
  .array(idSchema)
  .min(1, "name at least one log")
  .max(LIMITS.pageSize, `a request can name at most ${LIMITS.pageSize} logs`)
  .transform((ids) => [...new Set(ids)]);

export const promotionDraftSchema = z.object({
  logIds: logIdsSchema,
  edits: z
    .array(z.object({ logId: idSchema, case: newCaseSchema }))
    .default([])
    .describe("Cases to store in place of those made from these logs. They are not masked."),
});
export type PromotionDraft = z.output<typeof promotionDraftSchema>;

export const promotionRequestSchema = promotionDraftSchema
  .extend(aboutSchema.shape)
  .extend({ caseId: idSchema.optional().describe("Attaches the logs to this case, and adds none.") })
  .meta({ id: "PromotionRequest" });
export type PromotionRequest = z.output<typeof promotionRequestSchema>;

export const maskKindSchema = z.enum(["email", "phone", "card", "key"]);
export type MaskKind = z.infer<typeof maskKindSchema>;

const findings = {
  logId: z.string(),
  masked: z.partialRecord(maskKindSchema, z.number().int()).describe("How many different ones of each kind."),
  duplicates: z.array(z.string()).describe("The ids of other cases in the dataset that ask the same."),
  warnings: z.array(z.string()),
};

export const promotedSchema = z
  .object({
    version: z.number().int().describe("Of the dataset."),
    cases: z.array(
      z.object({
        ...findings,
        caseId: z.string(),
        added: z.boolean().describe("False where the dataset held this log's case already."),
      }),
    ),
  })
  .meta({ id: "Promoted" });
export type Promoted = z.infer<typeof promotedSchema>;

const appPreviewSchema = z.object({
  app: z.string(),
  version: z.number().int(),
  kind: z.enum(STORED_APP_KINDS),
  runNumber: z.number().int().describe("The run that the app and the suite's checks are taken from."),
  request: z.unknown().describe("What the app would be sent. For code, the case as the code gets it."),
  checks: z.array(
    z.object({
      name: z.string(),
      ofCase: z.boolean(),
      value: z.unknown().describe("Filled in for this case. Null where the check skips it."),
    }),
  ),
});
export type AppPreview = z.infer<typeof appPreviewSchema>;

export const promotionPreviewSchema = z
  .object({
    ...findings,
    case: caseSchema.omit({ id: true }),
    caseId: z.string().nullable().describe("Set where the log has its case in this dataset already."),
    repeatsLog: z.string().nullable().describe("An earlier log of this request that asks the same."),
    apps: z.array(appPreviewSchema).describe("Those of the dataset's last run. Empty before the first."),
  })
  .meta({ id: "PromotionPreview" });
export type PromotionPreview = z.infer<typeof promotionPreviewSchema>;
