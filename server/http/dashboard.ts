import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { compress } from "hono/compress";

/** Serves the built dashboard. Any path that is not a file is one of its pages. */
export function dashboard(): Hono {
  const root = fileURLToPath(new URL("../web", import.meta.url));
  if (!existsSync(root)) {
    return new Hono().get("*", (c) => c.text('The dashboard is not built. Run "npm run build".', 503));
  }
  return new Hono()
    .use(compress(), async (c, next) => {
      await next();
      // An asset's name holds a hash of its content. The page, which names the assets, must stay fresh.
      const isAsset = c.res.ok && c.req.path.startsWith("/assets/");
      c.header("cache-control", isAsset ? "public, max-age=31536000, immutable" : "no-cache");
    })
    .get("*", serveStatic({ root, precompressed: true }))
    .get("/assets/*", (c) => c.notFound())
    .get("*", serveStatic({ root, path: "index.html" }));
}
