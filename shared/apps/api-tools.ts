import { z } from "zod";

const values = z.record(
  z.string(),
  z.union([z.string(), z.number(), z.boolean()], "expected text").transform(String),
);

export const operationNamesSchema = z.array(z.string().min(1), "expected a list of operation names");

export const apiSchema = z.strictObject({
  name: z.string().optional(),
  description: z.string().optional().describe("Tells the model what this API is for."),
  url: z.string().min(1).describe("Where requests go. The document's own `servers` are never used."),
  schema: z
    .union(
      [z.string().min(1), z.record(z.string(), z.unknown())],
      "expected an address, a path or a document",
    )
    .describe("An OpenAPI 3 document: its address, its path, or the document itself."),
  operations: operationNamesSchema.optional().describe("The operations that become tools. Default: all."),
  read_only: operationNamesSchema
    .optional()
    .describe("POST operations that change nothing, such as a search."),
  writes: operationNamesSchema.optional().describe("The writes that the app sends when it is served."),
  headers: values.optional().describe("Sent with every request, and never shown to the model."),
  query: values.optional().describe("Added to every request, and never shown to the model."),
  path_params: values.optional().describe("Path parameters that the model does not choose."),
  request_prep_template: z
    .string()
    .optional()
    .describe("Replaces the prompt that asks for a request. It may use {{ .Schema }}."),
  response_success_template: z
    .string()
    .optional()
    .describe("Replaces the prompt that summarises a response."),
  response_error_template: z.string().optional().describe("Replaces the prompt that explains a failure."),
});
export type ApiDefinition = z.infer<typeof apiSchema>;

export const agentSettingsSchema = z.strictObject({
  max_steps: z.number().int().min(1).max(50).optional().describe("Tool uses for one answer. Default: 10."),
  max_seconds: z.number().positive().max(3600).optional().describe("For one answer. Default: 300."),
  max_cost: z.number().positive().optional().describe("US dollars for one answer. Default: 1."),
  max_response_length: z
    .number()
    .int()
    .min(200)
    .max(100_000)
    .optional()
    .describe("The characters of one response that the model is shown. Default: 6000."),
  tool_calls: z
    .enum(["auto", "native", "prompted"])
    .optional()
    .describe("Default: auto, which is native unless the server refuses tools."),
});
export type AgentSettings = z.infer<typeof agentSettingsSchema>;

const operationSummarySchema = z
  .object({
    name: z.string().describe("What `operations`, `read_only`, `writes` and `allow_writes` call it."),
    method: z.string(),
    path: z.string(),
    summary: z.string(),
    tags: z.array(z.string()),
    write: z.boolean().describe("Its method may change data."),
  })
  .meta({ id: "OperationSummary" });
export type OperationSummary = z.infer<typeof operationSummarySchema>;

export const apiDescriptionSchema = z
  .object({
    title: z.string(),
    servers: z.array(z.string()).describe("The addresses that the document gives, to suggest a `url`."),
    operations: z.array(operationSummarySchema),
  })
  .meta({ id: "ApiDescription" });
export type ApiDescription = z.infer<typeof apiDescriptionSchema>;
