import { z } from "zod";
import { timestampSchema } from "../api.ts";

export const DEFAULT_PROJECT = "default";

export const projectSchema = z
  .object({
    name: z.string(),
    createdAt: timestampSchema,
    runs: z.number().int(),
    lastRunAt: timestampSchema.nullable(),
  })
  .meta({ id: "Project" });
export type Project = z.infer<typeof projectSchema>;
