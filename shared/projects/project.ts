import { z } from "zod";
import { timestampSchema } from "../api.ts";

export const DEFAULT_PROJECT = "default";

export const projectSchema = z
  .object({
    name: z.string(),
    createdAt: timestampSchema,
    example: z.boolean().describe("It is the example project, whose feedback is sample data."),
    runs: z.number().int(),
    lastRunAt: timestampSchema.nullable(),
  })
  .meta({ id: "Project" });
export type Project = z.infer<typeof projectSchema>;
