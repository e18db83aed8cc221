import { z } from "zod";
import { nameSchema } from "../api.ts";
import { agentSettingsSchema, apiSchema } from "./api-tools.ts";
import { knowledgeSchema } from "./knowledge.ts";

const scalar = z.union([z.string(), z.number(), z.boolean()], "expected text").transform(String);
const record = z.record(z.string(), z.unknown());

export const providerSchema = z.strictObject({
  base_url: z.string().describe("The server's address, up to and including /v1."),
  api_key: z.string().optional().describe("Write ${NAME} to read it from the environment."),
  headers: z.record(z.string(), scalar).optional(),
  query: z.record(z.string(), scalar).optional().describe("Added to every URL, such as Azure's api-version."),
});
export type ProviderDefinition = z.infer<typeof providerSchema>;

export const priceSchema = z
  .strictObject({
    input: z.number().min(0),
    output: z.number().min(0),
    cached_input: z.number().min(0).optional(),
  })
  .describe("US dollars per million tokens.");
export type Price = z.infer<typeof priceSchema>;

const common = {
  name: nameSchema.optional().describe("Default: the model, the module's file, the column or the kind."),
  concurrency: z.number().int().min(1).optional().describe("The most cases that this app is given at once."),
};

/** The prompt of these apps is out of sight, so these stand for it in the app's version. */
const outOfSight = {
  sources: z.array(z.string()).optional().describe("Files or globs. An edit to any makes a new version."),
  version: scalar.optional().describe("Any text. A change makes a new version."),
};

/** Sent to the model under these same names. */
export const modelSettingsSchema = z
  .strictObject({
    temperature: z.number().min(0).max(2),
    top_p: z.number().min(0).max(1),
    max_tokens: z.number().int().min(1),
    max_completion_tokens: z.number().int().min(1),
    seed: z.number().int(),
    stop: z.union([z.string(), z.array(z.string())]),
    presence_penalty: z.number(),
    frequency_penalty: z.number(),
    reasoning_effort: z.string(),
    response_format: record,
    tool_choice: z.union([z.string(), record]),
    parallel_tool_calls: z.boolean(),
  })
  .partial();

const modelChoice = {
  model: z.string().min(1),
  provider: z
    .string()
    .optional()
    .describe("A key of `providers`. Default: OPENAI_BASE_URL with OPENAI_API_KEY."),
};

export const transformSchema = z
  .union([z.string().min(1), z.array(z.string().min(1))], "expected code, a file:// path or a list of these")
  .describe("JavaScript over `output` and `context`, or file://PATH, that reshapes the output.");

const modelAppSchema = z.strictObject({
  ...common,
  ...modelChoice,
  system_prompt: z.string().optional(),
  examples: z.array(z.strictObject({ input: z.unknown(), output: z.unknown() })).optional(),
  prompt: z.string().optional().describe("The user's message. Default: the input."),
  messages: z
    .union([z.array(z.looseObject({ role: z.string() })).min(1), z.string()], "expected a list of messages")
    .optional()
    .describe("In place of `prompt`: chat messages, or a template that gives them as JSON or YAML."),
  template_language: z.enum(["liquid", "nunjucks"]).optional().describe("Default: liquid."),
  pdf: z
    .enum(["auto", "images"])
    .optional()
    .describe("How an attached PDF is sent. Default: auto, which sends its text if it has any."),
  transform: transformSchema.optional(),
  tools: z.array(record).optional().describe("Function tools, in OpenAI's shape or as {name, parameters}."),
  knowledge: z.array(knowledgeSchema).optional().describe("Documents that the app searches and cites."),
  apis: z.array(apiSchema).optional().describe("HTTP APIs whose operations the app uses as tools."),
  is_actionable_template: z
    .string()
    .optional()
    .describe("Replaces the prompt that chooses a tool. It may range over {{ .Tools }}."),
  agent: agentSettingsSchema.optional().describe("How an app with `apis` works towards an answer."),
  ...modelSettingsSchema.shape,
  extra_body: record.optional().describe("Any other fields that the server takes."),
});

const httpAppSchema = z.strictObject({
  ...common,
  ...outOfSight,
  http: z.strictObject({
    url: z.string().min(1),
    method: z
      .string()
      .toUpperCase()
      .pipe(z.enum(["GET", "POST", "PUT", "PATCH", "DELETE"]))
      .optional(),
    headers: z.record(z.string(), scalar).optional(),
    body: z
      .unknown()
      .optional()
      .describe("Default: the case's id and input, and any history and attachments."),
    files: z
      .string()
      .min(1)
      .optional()
      .describe("Sends a multipart form: the body's fields, and the case's attachments under this name."),
    output: z
      .string()
      .optional()
      .describe("The path to the answer in a JSON reply. Default: the whole reply."),
  }),
});

const moduleAppSchema = z.strictObject({
  ...common,
  ...outOfSight,
  module: z.string().min(1),
  chat: z
    .strictObject({ ...modelChoice, ...modelSettingsSchema.shape })
    .optional()
    .describe("The model that the module calls with context.chat(), and its settings."),
});
const commandAppSchema = z.strictObject({ ...common, ...outOfSight, command: z.string().min(1) });
const recordedAppSchema = z.strictObject({
  ...common,
  version: outOfSight.version,
  recorded: z.string().min(1),
});

export const appSchemas = {
  model: modelAppSchema,
  http: httpAppSchema,
  module: moduleAppSchema,
  command: commandAppSchema,
  recorded: recordedAppSchema,
};

export type AppKind = keyof typeof appSchemas;
export const APP_KINDS = Object.keys(appSchemas) as [AppKind, ...AppKind[]];

export const appSchema = z.union(Object.values(appSchemas), `an app needs one of ${APP_KINDS.join(", ")}`);

export type AppOf<Kind extends AppKind> = z.infer<(typeof appSchemas)[Kind]>;
export type AppDefinition = AppOf<AppKind>;

/** A `function` is what an SDK's `evaluate` is given. No suite can name one. */
export const STORED_APP_KINDS = [...APP_KINDS, "function"] as const;

export function kindOfApp(definition: object): (typeof STORED_APP_KINDS)[number] {
  return STORED_APP_KINDS.find((kind) => kind in definition) ?? "model";
}
