import { z } from "zod";
import { stepSchema } from "../logs/step.ts";

export const scoreSchema = z
  .object({
    name: z.string(),
    source: z.enum(["check", "api", "review", "feedback"]),
    value: z.number().nullable().describe("Null where the check could not answer."),
    passed: z.boolean().nullable(),
    reason: z.string().nullable(),
    error: z.boolean().optional().describe("The check could not answer, and `reason` says why."),
    ofCase: z.boolean().optional().describe("From one of the case's own checks."),
    informational: z.boolean().optional().describe("Shown, but without effect on the result's status."),
    steps: z.array(stepSchema).optional().describe("The model calls that the check made."),
    votes: z
      .object({ pass: z.number().int(), fail: z.number().int() })
      .optional()
      .describe("Where a judge was asked more than once."),
    reviewer: z.string().optional(),
    userId: z.string().optional().describe("Who gave this feedback."),
    powerUser: z.boolean().optional(),
    correction: z.string().optional().describe("What that user says the answer should have been."),
  })
  .meta({ id: "Score" });
export type Score = z.infer<typeof scoreSchema>;
