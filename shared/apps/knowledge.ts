import { z } from "zod";

/** AI Spec files write 0 for a setting that is left as it is. */
const count = (most: number): z.ZodOptional<z.ZodNumber> => z.number().int().min(0).max(most).optional();

const refused = (name: string): z.ZodOptional<z.ZodUnknown> =>
  z
    .unknown()
    .refine(() => false, `${name} is not supported. Download the files, and name them under "files"`)
    .optional();

export const knowledgeDocumentSchema = z
  .strictObject({
    name: z.string().trim().min(1).max(2000).describe("What answers cite it as."),
    text: z.string().optional(),
    pages: z.array(z.string()).optional().describe("In place of `text`, so that answers cite the page."),
  })
  .refine(
    ({ text, pages }) => (text === undefined) !== (pages === undefined),
    'give either "text" or "pages"',
  )
  .meta({ id: "KnowledgeDocument" });
export type KnowledgeDocument = z.infer<typeof knowledgeDocumentSchema>;

const webSchema = z.strictObject({
  urls: z.array(z.string().min(1)).min(1),
  excludes: z
    .array(z.string())
    .optional()
    .describe("Regular expressions. A matching address is not fetched."),
  auth: z.strictObject({ username: z.string().optional(), password: z.string().optional() }).optional(),
  crawler: z
    .strictObject({
      enabled: z.boolean().optional().describe("Follows links. Default: only `urls` are fetched."),
      max_depth: count(1000).describe("How many links away from `urls` it goes. Default: 2."),
      max_pages: count(2000).describe("Default: 100."),
      readability: z.boolean().optional().describe("Keeps only each page's main article."),
    })
    .optional(),
});
export type WebSource = z.infer<typeof webSchema>;

const sourceSchema = z.strictObject({
  text: z.string().optional(),
  content: z.string().optional().describe("The older name of `text`."),
  documents: z.array(knowledgeDocumentSchema).optional().describe("Inline documents, such as uploads."),
  files: z
    .union([z.string().min(1), z.array(z.string().min(1))], "expected a path or a list of paths")
    .optional()
    .describe("Files, folders or globs."),
  filestore: z.strictObject({ path: z.string() }).optional().describe("A file or a folder, like `files`."),
  files_hash: z.string().optional().describe("In a stored version, stands for what the files held."),
  web: webSchema.optional(),
  s3: refused("s3"),
  gcs: refused("gcs"),
});

const ragSettingsSchema = z.strictObject({
  results_count: count(100).describe("Default: 3."),
  chunk_size: count(100_000).describe("In characters. Default: 2000."),
  chunk_overflow: count(100_000).describe("The characters that neighbouring chunks share. Default: 20."),
  disable_chunking: z.boolean().optional(),
  embedding_model: z.string().optional().describe("Makes the search hybrid: by words and by meaning."),
  embedding_provider: z.string().optional().describe("Default: the app's provider."),
  threshold: z
    .number()
    .min(0)
    .max(2)
    .optional()
    .describe("The greatest cosine distance of a result. It needs `embedding_model` or `query_url`."),
  prompt_template: z.string().optional().describe("Not supported. It is ignored, with a warning."),
  index_url: z.string().optional().describe("With `query_url`, replaces the built-in search."),
  query_url: z.string().optional(),
  delete_url: z.string().optional().describe("Never called, as earlier versions keep their content."),
});

export const knowledgeSchema = z.strictObject({
  name: z.string().optional(),
  description: z.string().optional().describe("Tells a model with tools when to search this."),
  source: sourceSchema,
  rag_settings: ragSettingsSchema.optional(),
  refresh_enabled: z.boolean().optional(),
  refresh_schedule: z.string().optional().describe("Cron in UTC, @daily or @every 2h. At most once an hour."),
});
export type KnowledgeDefinition = z.infer<typeof knowledgeSchema>;

export const skippedDocumentSchema = z.object({ name: z.string(), reason: z.string() });
export type SkippedDocument = z.infer<typeof skippedDocumentSchema>;

export const knowledgeSeenSchema = z
  .object({
    name: z.string(),
    hash: z.string().describe("Equal where the content is equal."),
    documents: z.number().int(),
    skipped: z.number().int(),
    crawl: z.object({ hash: z.string(), crawledAt: z.iso.datetime() }).nullable(),
  })
  .meta({ id: "KnowledgeSeen" });
export type KnowledgeSeen = z.infer<typeof knowledgeSeenSchema>;

export const knowledgeStatusSchema = z
  .object({
    name: z.string(),
    documents: z.array(z.object({ name: z.string(), pages: z.number().nullable(), characters: z.number() })),
    skipped: z.array(skippedDocumentSchema).describe("What gave no text, and why."),
    crawl: z
      .object({
        crawledAt: z.iso
          .datetime()
          .nullable()
          .describe("Of the content in use. Null before the first crawl."),
        nextAt: z.iso.datetime().nullable(),
        refreshing: z.boolean(),
        error: z.string().nullable().describe("Why the last try failed. The earlier content stays in use."),
      })
      .nullable()
      .describe("Null where it has no `web` source."),
  })
  .meta({ id: "KnowledgeStatus" });
export type KnowledgeStatus = z.infer<typeof knowledgeStatusSchema>;
