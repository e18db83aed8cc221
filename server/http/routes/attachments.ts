import { createRoute } from "@hono/zod-openapi";
import type { MiddlewareHandler } from "hono";
import { z } from "zod";
import {
  attachmentHashSchema,
  attachmentNameSchema,
  attachmentSchema,
} from "../../../shared/datasets/attachment.ts";
import { refuseLargeAttachment, TEXT } from "../../../shared/datasets/attachment-types.ts";
import { UserError } from "../../../shared/errors.ts";
import { contentOfBytes } from "../../datasets/attachments/content.ts";
import { getAttachment, saveAttachment } from "../../datasets/attachments/store.ts";
import { ensureProject } from "../../projects/projects.ts";
import { P, projectOf, projectParams, refusals, replies, routes } from "../routing.ts";
import { newNameOf } from "./datasets.ts";

const binary = { "application/octet-stream": { schema: { type: "string", format: "binary" } } } as const;

/** Replaces the pages' policy, so it goes outside the middleware that sets that. A file may load and run nothing. */
export const sandboxed: MiddlewareHandler = async (c, next) => {
  await next();
  c.res.headers.set("content-security-policy", "sandbox; default-src 'none'; frame-ancestors 'none'");
};

export const attachmentRoutes = routes()
  .openapi(
    createRoute({
      method: "post",
      path: `${P}/attachments`,
      summary:
        "Upload an image, a PDF or a text, as the whole body. The reply goes in a case's `attachments`",
      request: {
        params: projectParams,
        query: z.object({ name: attachmentNameSchema }),
        body: { content: binary },
      },
      responses: replies(attachmentSchema),
    }),
    async (c) => {
      const { name } = c.req.valid("query");
      const project = newNameOf(c, "project");
      if (c.req.header("content-type")?.startsWith("multipart/"))
        throw new UserError(
          "Send the file as the whole body, not in a form: with curl, --data-binary @FILE.",
        );
      refuseLargeAttachment(name, Number(c.req.header("content-length") ?? 0));
      const content = await contentOfBytes(name, Buffer.from(await c.req.arrayBuffer()));
      await c.var.db.tx(async (tx) => saveAttachment(tx, (await ensureProject(tx, project)).id, content));
      return c.json({ name, hash: content.hash, type: content.type, selected: true }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/attachments/{hash}`,
      summary: "Download an attachment. Any text, HTML and SVG too, comes as text/plain",
      request: { params: projectParams.extend({ hash: attachmentHashSchema }) },
      responses: { 200: { description: "The file." }, ...refusals },
    }),
    async (c) => {
      const { type, bytes } = await getAttachment(
        c.var.db,
        (await projectOf(c)).id,
        c.req.valid("param").hash,
      );
      return c.body(new Uint8Array(bytes), 200, {
        "content-type": type === TEXT ? `${TEXT}; charset=utf-8` : type,
        "content-disposition": "attachment",
        "cache-control": "private, max-age=31536000, immutable",
      });
    },
  );
