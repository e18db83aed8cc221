import { z } from "zod";
import { modelSettingsSchema } from "../apps/app.ts";

const MOST_VOTES = 15;

/** What one check may set for itself, in place of the suite's choice. */
export const judgeChoiceSchema = z
  .strictObject({
    model: z.string().min(1).describe("The model that judges. Default: the app's."),
    provider: z.string().describe("A key of `providers`."),
    votes: z
      .number()
      .int()
      .min(1)
      .max(MOST_VOTES)
      .refine((votes) => votes % 2 === 1, "use an odd number of votes, so that there is always a majority")
      .describe("How often to ask. The majority decides. Default: 1."),
    attachments: z.boolean().describe("Default: true, which shows a judge the case's selected attachments."),
  })
  .partial();

/** Sent to the judge's model under these same names. */
export const judgeRequestSchema = modelSettingsSchema.pick({
  temperature: true,
  top_p: true,
  max_tokens: true,
  max_completion_tokens: true,
  seed: true,
  reasoning_effort: true,
});

export const judgeSettingsSchema = z
  .strictObject({
    ...judgeChoiceSchema.shape,
    ...judgeRequestSchema.shape,
    extra_body: z.record(z.string(), z.unknown()).describe("Any other fields that the server takes."),
    structured_output: z.boolean().describe("Default: true, and dropped where the server refuses it."),
    embedding_model: z.string().min(1).describe("For `similar`. Default: text-embedding-3-small."),
    embedding_provider: z.string().describe("Default: the judge's provider."),
  })
  .partial();
export type JudgeSettings = z.infer<typeof judgeSettingsSchema>;

export const judgeExampleSchema = z.strictObject({
  input: z.unknown().optional(),
  expected: z.unknown().optional(),
  context: z.unknown().optional(),
  output: z.unknown().refine((output) => output !== undefined, "an example needs an output"),
  verdict: z.enum(["pass", "fail"], "expected pass or fail").describe("What this check should say."),
  reason: z.string().optional(),
});
export type JudgeExample = z.infer<typeof judgeExampleSchema>;
