import { readFile } from "node:fs/promises";
import { Hono } from "hono";
import { compress } from "hono/compress";
import { etag } from "hono/etag";
import { WIDGET_PATH } from "../../shared/feedback/widget.ts";

/** Serves the feedback component, which is built from sdk/widget into the server's folder. */
export const widget = new Hono().get(WIDGET_PATH, compress(), etag(), async (c) =>
  c.body(await readFile(new URL("widget.js", import.meta.url), "utf8"), 200, {
    "content-type": "text/javascript; charset=utf-8",
    "cache-control": "no-cache",
  }),
);
