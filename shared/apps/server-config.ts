import { z } from "zod";
import { oidcSettingsSchema, proxySchema, publicUrlSchema } from "../access/access.ts";
import { themeSettingsSchema } from "../live/theme.ts";
import { priceSchema, providerSchema } from "./app.ts";

const listedProviderSchema = providerSchema.extend({
  concurrency: z
    .number()
    .int()
    .min(1)
    .max(1000)
    .optional()
    .describe("The most calls in flight to its address, from all servers and workers together."),
});

const hostsSchema = z
  .array(z.url({ protocol: /^https?$/, error: "expected an address such as https://api.example.com" }))
  .default([]);

const listedSecretSchema = z.preprocess(
  (given) => (typeof given === "string" ? { name: given } : given),
  z.strictObject({
    name: z.string().regex(/^[A-Za-z_]\w*$/, "expected the name of an environment variable"),
    hosts: hostsSchema.describe("The origins that it may be sent to. With none, it can only sign webhooks."),
  }),
);

export const serverConfigSchema = z.strictObject({
  providers: z.record(z.string(), listedProviderSchema).default({}),
  prices: z.record(z.string(), priceSchema).default({}).describe("By model name. Overrides the price table."),
  gateway: z
    .strictObject({ provider: z.string().optional().describe("Default: the server at OPENAI_BASE_URL.") })
    .default({}),
  hosts: hostsSchema.describe("The origins that anything made in the browser may send requests to."),
  secrets: z
    .array(listedSecretSchema)
    .default([])
    .describe("The environment variables that anything made in the browser may use as ${NAME}."),
  public_url: publicUrlSchema
    .optional()
    .describe("Where people reach the server. It makes sign-in required."),
  trusted_proxies: z.array(proxySchema).default([]).describe("Only their X-Forwarded-For is believed."),
  oidc: oidcSettingsSchema.optional().describe("Single sign-on."),
  themes: themeSettingsSchema.default({}).describe("Models for themes, which also work without any."),
});
export type ServerConfig = z.infer<typeof serverConfigSchema>;
