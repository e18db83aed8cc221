import { defineConfig } from "tsdown";

/** Every command loads these. As hundreds of small files, they took Node longer to load than a short run takes. */
const BUNDLED =
  /^(drizzle-orm|zod|yaml|liquidjs|openai|undici|uuid|commander|hono|@hono\/[^/]+|@exodus\/bytes)(\/|$)/;

export default defineConfig({
  entry: { main: "server/cli/main.ts" },
  // Every chunk lies directly in this folder, as the server looks for the dashboard at ../web.
  outDir: "dist/server",
  platform: "node",
  dts: false,
  deps: { alwaysBundle: [BUNDLED], onlyBundle: false },
  report: false,
});
