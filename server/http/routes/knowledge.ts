import type { Context } from "hono";
import { z } from "zod";
import { pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import {
  type KnowledgeDocument,
  knowledgeDocumentSchema,
  knowledgeStatusSchema,
} from "../../../shared/apps/knowledge.ts";
import { attachmentNameSchema } from "../../../shared/datasets/attachment.ts";
import { UserError } from "../../../shared/errors.ts";
import { formatCount } from "../../../shared/format.ts";
import { findVersion, type StoredVersion } from "../../apps/references.ts";
import { knowledgeStatus, refreshKnowledge } from "../../apps/stored/knowledge-refresh.ts";
import { KNOWLEDGE_LIMITS, lengthOf } from "../../knowledge/collection.ts";
import { NoTextError, readDocument } from "../../knowledge/sources/read-document.ts";
import { route } from "../route.ts";
import type { Env } from "../routing.ts";
import { pageIn, projectOf, wholeFileOf } from "./common.ts";

const byVersion = z.object({ version: z.string().describe("The version's number, or a label.") });

async function versionOf(c: Context<Env>): Promise<[number, StoredVersion]> {
  const { id } = await projectOf(c);
  return [id, await findVersion(c.var.db, id, `${c.req.param("app")}@${c.req.param("version")}`)];
}

async function readUpload(name: string, bytes: Buffer): Promise<KnowledgeDocument> {
  const document = await readDocument(name, bytes).catch((error: unknown) => {
    throw error instanceof NoTextError ? new UserError(`${name} ${error.message}.`, error.code) : error;
  });
  if (lengthOf(document) <= KNOWLEDGE_LIMITS.inlineCharacters) return document;
  const limit = formatCount(KNOWLEDGE_LIMITS.inlineCharacters);
  throw new UserError(`${name} is past the limit of ${limit} characters. Split it.`, "too_large");
}

export const knowledgeRoutes = [
  route(
    "POST P/knowledge/documents",
    {
      id: "readKnowledgeDocument",
      summary:
        "Read a PDF, a Word file, a web page or a text, sent as the whole body. Nothing is stored: the reply goes " +
        "in `source.documents` of an app's `knowledge`",
      query: z.object({ name: attachmentNameSchema }),
      takesFile: true,
      reply: knowledgeDocumentSchema,
    },
    async (c, { query }) => {
      return readUpload(query.name, await wholeFileOf(c));
    },
  ),
  route(
    "GET P/apps/{app}/versions/{version}/knowledge",
    {
      id: "listKnowledge",
      summary:
        "List what each entry of a version's knowledge holds, what it skipped, and when it was crawled",
      params: byVersion,
      query: pageQuerySchema,
      reply: pageSchema(knowledgeStatusSchema),
    },
    async (c, { query }) =>
      pageIn(await knowledgeStatus(c.var.db, c.var.operator, ...(await versionOf(c))), query),
  ),
  route(
    "POST P/apps/{app}/versions/{version}/knowledge/refresh",
    {
      id: "refreshKnowledge",
      summary:
        "Crawl a version's sites again, in the background. `crawl.refreshing` is true until that is done",
      params: byVersion,
    },
    async (c) => {
      const [projectId, version] = await versionOf(c);
      if ((await refreshKnowledge(c.var, projectId, version)) === 0)
        throw new UserError(
          `${version.app} v${version.number} has no site to crawl. Its files are part of the version.`,
        );
    },
  ),
];
