import { defineConfig } from "tsdown";

export default defineConfig({
  entry: "index.ts",
  outDir: "../../dist/sdk",
  platform: "node",
  dts: { oxc: true },
  // An app that imports the SDK loads this one file and no package.
  deps: { onlyBundle: [] },
  report: false,
});
