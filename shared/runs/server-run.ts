import { z } from "zod";
import { nameSchema } from "../api.ts";
import { checkListSchema } from "../checks/check.ts";
import { judgeSettingsSchema } from "../checks/judge.ts";
import { clientRunIdSchema } from "./client-run.ts";
import { runSettingsSchema } from "./suite.ts";

// A server run is executed by `serve` or by workers, from a stored app version and a stored dataset.

export const serverRunSchema = z
  .strictObject({
    app: z.string().min(1).max(300).describe("A stored app: tutor, tutor@3 or tutor@production."),
    dataset: nameSchema,
    name: z.string().trim().max(100).optional(),
    batchId: clientRunIdSchema.optional().describe("Shared by runs that belong side by side."),
    tags: z.array(z.string().min(1)).max(100).optional().describe("Select cases and checks, as --tag does."),
    checks: checkListSchema
      .max(100)
      .optional()
      .describe("As in a suite, but with no code, files or ${NAME}. Default: those of an earlier run."),
    checksFrom: z
      .union([z.string().min(1), z.number().int()], "expected a run's id or number")
      .optional()
      .describe("That earlier run. Default: the latest over this dataset, of this app if there is one."),
    judge: judgeSettingsSchema.optional().describe("Default: the earlier run's, or else the app's model."),
    ...runSettingsSchema.shape,
    concurrency: runSettingsSchema.shape.concurrency
      .unwrap()
      .optional()
      .describe("The most cases at once. It keeps the run on one process. Default: all that workers take."),
    cache: z.boolean().default(true).describe("With false, model replies are neither read nor stored."),
  })
  .meta({ id: "ServerRun" });

/** As it is sent, before defaults. */
export type ServerRunRequest = z.input<typeof serverRunSchema>;
export type ServerRun = z.infer<typeof serverRunSchema>;
