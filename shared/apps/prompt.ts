import { z } from "zod";

const record = z.record(z.string(), z.unknown());

const partSchema = z.union([
  z.string(),
  z.object({ variable: z.string().describe("A name, or a path with dots."), default: z.string().optional() }),
]);
export type PromptPart = z.infer<typeof partSchema>;

const messageSchema = z
  .object({ role: z.string(), parts: z.array(partSchema) })
  .meta({ id: "PromptMessage" });
export type PromptMessage = z.infer<typeof messageSchema>;

export const promptSchema = z
  .object({
    app: z.string(),
    version: z.number().int(),
    model: z.string(),
    systemPrompt: z.string().nullable().describe("As it is written."),
    prompt: z.string().nullable().describe("As it is written."),
    settings: record.describe("Fields of a chat completion, such as temperature and tools."),
    extraBody: record,
    inputNames: z.array(z.string()).describe("The variables that stand for the input."),
    opening: z.array(messageSchema).describe("The system prompt and the examples."),
    question: z.array(messageSchema),
    takesMessages: z.boolean().describe("An input of chat messages takes the place of `question`."),
    unfillable: z.string().nullable().describe("Why only the server can make this app's request, if so."),
  })
  .meta({ id: "Prompt" });
export type PromptData = z.infer<typeof promptSchema>;
