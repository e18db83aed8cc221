import { z } from "zod";
import { servedChatSchema } from "../../../shared/apps/served-chat.ts";

// These only describe. What is passed on to a provider is neither checked nor changed, so each is open to more fields.

const record = z.record(z.string(), z.unknown());
const providersModel = z.string().describe("A model of the provider.");
const stream = z.boolean().nullish().describe("Whether the reply is a stream of server-sent events.");

export const chatRequestSchema = z.looseObject({
  model: z
    .string()
    .describe(
      "An app, such as `tutor`, `tutor@3` or `tutor@production`, or else a model of the provider. " +
        "`upstream/NAME` is always the provider's.",
    ),
  messages: servedChatSchema.shape.messages,
  variables: record.nullish().describe("Only for an app: what its prompt is filled with."),
  stream,
  stream_options: servedChatSchema.shape.stream_options,
  user: z.string().nullish().describe("The log's user, unless a header names one."),
  metadata: record.nullish().describe("Kept in the log's metadata."),
});

export const responsesRequestSchema = z.looseObject({
  model: providersModel,
  input: z.union([z.string(), z.array(record)]).optional(),
  instructions: z.string().nullish(),
  stream,
});

export const embeddingsRequestSchema = z.looseObject({
  model: providersModel,
  input: z.union([z.string(), z.array(z.unknown())]),
});

export const chatReplySchema = z.looseObject({
  id: z.string(),
  model: z.string().describe("From an app, the version that answered, such as `tutor@3`."),
  choices: z.array(z.looseObject({ message: record, finish_reason: z.string().nullable() })),
  usage: z.looseObject({ prompt_tokens: z.number().int(), completion_tokens: z.number().int() }).nullish(),
});

export const responsesReplySchema = z.looseObject({
  id: z.string(),
  status: z.string(),
  output: z.array(record),
});

export const embeddingsReplySchema = z.looseObject({ data: z.array(record) });

export const modelSchema = z.object({
  id: z.string(),
  object: z.literal("model"),
  created: z.number().int(),
  owned_by: z.literal("thumbwheel"),
  version: z.number().int(),
});
