import { defineConfig } from "tsdown";

export default defineConfig({
  entry: { main: "server/cli/main.ts" },
  // Every chunk lies directly in this folder, as the server looks for the dashboard at ../web.
  outDir: "dist/server",
  platform: "node",
  dts: false,
});
