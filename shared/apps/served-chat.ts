import { z } from "zod";

const record = z.record(z.string(), z.unknown());

/** A case gets these from the dataset, and a served app from the messages. */
const RESERVED = ["id", "input", "expected", "attachments"];

/** What a served app reads of a request in OpenAI's format. Its own settings take the place of the rest. */
export const servedChatSchema = z.object({
  model: z.string(),
  messages: z.array(z.looseObject({ role: z.string() })).min(1, "a chat needs at least one message"),
  variables: record
    .refine(
      (given) => !Object.keys(given).some((name) => RESERVED.includes(name.toLowerCase())),
      `a variable cannot be named ${RESERVED.join(", ")}`,
    )
    .nullish(),
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
  n: z.literal(1, "an app gives one answer to a request").nullish(),
  tools: z.array(record).nullish(),
  user: z.string().max(256).nullish(),
  metadata: record.nullish(),
});
export type ServedChat = z.infer<typeof servedChatSchema>;
