import type { MiddlewareHandler } from "hono";
import { z } from "zod";
import {
  attachmentHashSchema,
  attachmentNameSchema,
  attachmentSchema,
} from "../../../shared/datasets/attachment.ts";
import { refuseLargeAttachment, TEXT } from "../../../shared/datasets/attachment-types.ts";
import { contentOfBytes } from "../../datasets/attachments/content.ts";
import { getAttachment, saveAttachment } from "../../datasets/attachments/store.ts";
import { ensureProject } from "../../projects/projects.ts";
import { FILE, route } from "../route.ts";
import { newNameOf, projectOf, wholeFileOf } from "./common.ts";

/** Replaces the pages' policy, so it goes outside the middleware that sets that. A file may load and run nothing. */
export const sandboxed: MiddlewareHandler = async (c, next) => {
  await next();
  c.res.headers.set("content-security-policy", "sandbox; default-src 'none'; frame-ancestors 'none'");
};

export const attachmentRoutes = [
  route(
    "POST P/attachments",
    {
      id: "createAttachment",
      summary:
        "Upload an image, a PDF or a text, as the whole body. The reply goes in a case's `attachments`",
      query: z.object({ name: attachmentNameSchema }),
      takesFile: true,
      reply: attachmentSchema,
    },
    async (c, { query }) => {
      const { name } = query;
      const project = newNameOf(c, "project");
      refuseLargeAttachment(name, Number(c.req.header("content-length") ?? 0));
      const content = await contentOfBytes(name, await wholeFileOf(c));
      await c.var.db.tx(async (tx) => saveAttachment(tx, (await ensureProject(tx, project)).id, content));
      return { name, hash: content.hash, type: content.type, selected: true };
    },
  ),
  route(
    "GET P/attachments/{hash}",
    {
      id: "getAttachment",
      summary: "Download an attachment. Any text, HTML and SVG too, comes as text/plain",
      params: z.object({ hash: attachmentHashSchema }),
      responses: { 200: { description: "The file.", content: FILE } },
    },
    async (c, { params }) => {
      const { type, bytes } = await getAttachment(c.var.db, (await projectOf(c)).id, params.hash);
      return c.body(new Uint8Array(bytes), 200, {
        "content-type": type === TEXT ? `${TEXT}; charset=utf-8` : type,
        "content-disposition": "attachment",
        "cache-control": "private, max-age=31536000, immutable",
      });
    },
  ),
];
