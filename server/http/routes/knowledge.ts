import { createRoute } from "@hono/zod-openapi";
import type { Context } from "hono";
import { z } from "zod";
import { pageSchema } from "../../../shared/api.ts";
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
import { type Env, P, projectOf, projectParams, replies, routes } from "../routing.ts";

const binary = { "application/octet-stream": { schema: { type: "string", format: "binary" } } } as const;
const path = `${P}/apps/{app}/versions/{version}/knowledge` as const;
const params = projectParams.extend({
  app: z.string(),
  version: z.string().describe("A number or a label."),
});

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

export const knowledgeRoutes = routes()
  .openapi(
    createRoute({
      method: "post",
      path: `${P}/knowledge/documents`,
      summary:
        "Read a PDF, a Word file, a web page or a text, sent as the whole body. Nothing is stored: the reply goes " +
        "in `source.documents` of an app's `knowledge`",
      request: {
        params: projectParams,
        query: z.object({ name: attachmentNameSchema }),
        body: { content: binary },
      },
      responses: replies(knowledgeDocumentSchema),
    }),
    async (c) => {
      if (c.req.header("content-type")?.startsWith("multipart/"))
        throw new UserError(
          "Send the file as the whole body, not in a form: with curl, --data-binary @FILE.",
        );
      return c.json(await readUpload(c.req.valid("query").name, Buffer.from(await c.req.arrayBuffer())), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path,
      summary:
        "List what each entry of a version's knowledge holds, what it skipped, and when it was crawled",
      request: { params },
      responses: replies(pageSchema(knowledgeStatusSchema)),
    }),
    async (c) => {
      const items = await knowledgeStatus(c.var.db, c.var.operator, ...(await versionOf(c)));
      return c.json({ items, nextCursor: null }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${path}/refresh`,
      summary:
        "Crawl a version's sites again, in the background. `crawl.refreshing` is true until that is done",
      request: { params },
      responses: replies(pageSchema(knowledgeStatusSchema)),
    }),
    async (c) => {
      const [projectId, version] = await versionOf(c);
      if ((await refreshKnowledge(c.var, projectId, version)) === 0)
        throw new UserError(
          `${version.app} v${version.number} has no site to crawl. Its files are part of the version.`,
        );
      return c.json(
        { items: await knowledgeStatus(c.var.db, c.var.operator, projectId, version), nextCursor: null },
        200,
      );
    },
  );
