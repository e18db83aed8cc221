import { z } from "zod";
import { inboxItemSchema } from "../feedback/inbox.ts";

export const themeSettingsSchema = z.strictObject({
  embedding_model: z.string().min(1).optional().describe("Groups by meaning in place of words."),
  model: z.string().min(1).optional().describe("A chat model that names the themes."),
  provider: z.string().optional().describe("Of both models. Default: the server at OPENAI_BASE_URL."),
  embedding_provider: z.string().optional().describe("Default: `provider`."),
});

export const themeBasisSchema = z
  .enum(["topic", "problem"])
  .describe("`topic` goes by what was asked, and `problem` by what people or checks found wrong.");
export type ThemeBasis = z.infer<typeof themeBasisSchema>;

const count = z.number().int();

const themeSchema = z
  .object({
    id: z.string().describe('The id of its most typical log, or "other" for the items that fit no theme.'),
    name: z.string(),
    keywords: z.array(z.string()).describe("The words that set it apart."),
    count,
    examples: z
      .array(z.object({ logId: z.string(), input: z.string(), problem: z.string().nullable() }))
      .describe("The most typical items, as previews."),
    logIds: z.array(z.string()).describe("Of all its items, the most typical first."),
  })
  .meta({ id: "Theme" });
export type Theme = z.infer<typeof themeSchema>;

const inboxThemeSchema = z
  .object({
    ...themeSchema.shape,
    powerUsers: count.describe("How many of its chats a power user reported."),
    app: z.string().nullable().describe("That of its most typical chat."),
    sample: z.array(z.string()).describe("The ids of a few logs that differ from each other, to promote."),
    coverage: z
      .object({
        promoted: count.describe("Cases that its chats were promoted or attached to."),
        similar: count.describe("Other cases whose input resembles it."),
        example: z.object({ dataset: z.string(), caseId: z.string() }).nullable(),
      })
      .nullable()
      .describe('No case covers the theme where both counts are 0. Null for "other".'),
  })
  .meta({ id: "InboxTheme" });
export type InboxTheme = z.infer<typeof inboxThemeSchema>;

const grouping = {
  by: themeBasisSchema,
  total: count.describe("The open chats, or the cases that failed."),
  grouped: count.describe("Less than `total` where that is past the limit."),
  embeddingModel: z.string().nullable().describe("Null where the items were grouped by their words."),
  namingModel: z.string().nullable().describe("Null where all names come from the items' words."),
  awaitsNames: z.boolean().describe("The model is still naming the themes. Ask again for its names."),
  warnings: z.array(z.string()).describe("Why a model that is set was not used."),
};

export const runThemesSchema = z
  .object({ ...grouping, themes: z.array(themeSchema) })
  .meta({ id: "RunThemes" });
export type Themes<Kind = Theme> = Omit<z.infer<typeof runThemesSchema>, "themes"> & { themes: Kind[] };

export const inboxThemesSchema = z
  .object({ ...grouping, themes: z.array(inboxThemeSchema) })
  .meta({ id: "InboxThemes" });

export const inboxThemeDetailSchema = z
  .object({ ...inboxThemeSchema.shape, chats: z.array(inboxItemSchema) })
  .meta({ id: "InboxThemeDetail" });
export type InboxThemeDetail = z.infer<typeof inboxThemeDetailSchema>;

const failedCaseSchema = z.object({
  logId: z.string(),
  caseId: z.string(),
  status: z.enum(["failed", "error"]),
  input: z.string().describe("A preview."),
  output: z.string().describe("A preview."),
  problem: z.string().nullable().describe("The error, or each failed check with its reason."),
});
export type FailedCase = z.infer<typeof failedCaseSchema>;

export const runThemeDetailSchema = z
  .object({ ...themeSchema.shape, cases: z.array(failedCaseSchema) })
  .meta({ id: "RunThemeDetail" });
export type RunThemeDetail = z.infer<typeof runThemeDetailSchema>;
