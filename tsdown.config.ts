import { resolve } from "node:path";
import { defineConfig } from "tsdown";

/** Most commands load these. As hundreds of small files, they take Node longer to load than a short run takes. */
const BUNDLED = [
  ...[
    "drizzle-orm",
    "zod",
    "yaml",
    "liquidjs",
    "openai",
    "undici",
    "uuid",
    "commander",
    "hono",
    "@hono/[^/]+",
  ],
  ...["@exodus/bytes", "@pydantic/genai-prices", "fastest-levenshtein", "lossless-json", "picocolors"],
  "proxy-from-env",
].map((name) => new RegExp(`^${name}(/|$)`));

/** Messages are in English. zod's other languages are nearly half of it, and it hides them from tree shaking. */
const englishZod = {
  name: "english-zod",
  load: {
    filter: { id: /zod.v4.locales.index\.js$/ },
    handler: () => 'export { default as en } from "./en.js";',
  },
};

const PROGRAMS = {
  main: "server/cli/main.ts",
  "sqlite-reader": "server/db/sqlite-reader.ts",
  thread: "server/cli/thread.ts",
};

const server = defineConfig({
  name: "server",
  entry: PROGRAMS,
  // Every chunk lies directly in this folder, as the server looks for the dashboard at ../web.
  outDir: "dist/server",
  platform: "node",
  dts: false,
  deps: { alwaysBundle: BUNDLED, onlyBundle: false },
  plugins: [englishZod],
  outputOptions: {
    comments: false,
    // Left to itself, the bundler cuts what a run needs into 140 files, each of which Node must find and read.
    codeSplitting: {
      groups: [
        // A program stays apart, or it would run in every process that loads this chunk.
        {
          name: "start",
          tags: ["$initial"],
          test: (path) => !Object.values(PROGRAMS).some((program) => resolve(path) === resolve(program)),
          priority: 1,
        },
        { name: "running", test: /server.cli.run.run\.ts$/ },
      ],
    },
  },
  report: false,
});

/** The server gives this one file to users' pages, and finds it beside its own chunks. */
const widget = defineConfig({
  name: "widget",
  entry: { widget: "sdk/widget/feedback.ts" },
  outDir: "dist/server",
  platform: "browser",
  target: "es2022",
  minify: true,
  dts: false,
  report: false,
});

/** An app that imports the SDK loads this one file, and no package. */
const sdk = defineConfig({
  name: "sdk",
  entry: "sdk/typescript/index.ts",
  outDir: "dist/sdk",
  platform: "node",
  dts: { oxc: true },
  deps: { onlyBundle: [] },
  report: false,
});

export default [server, widget, sdk];
