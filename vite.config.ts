import { cp } from "node:fs/promises";
import react from "@vitejs/plugin-react";
import pdfjs from "pdfjs-dist/package.json" with { type: "json" };
import { defineConfig, type Plugin } from "vite";

/** pdf.js asks for these by name, when a PDF calls for a font or a decoder that it does not hold. */
const pdfResources: Plugin = {
  name: "pdf-resources",
  async writeBundle({ dir }) {
    for (const folder of ["cmaps", "standard_fonts", "wasm"]) {
      await cp(`node_modules/pdfjs-dist/${folder}`, `${dir}/assets/pdfjs-${pdfjs.version}/${folder}`, {
        recursive: true,
        filter: (path) => !path.endsWith(".wasm"),
      });
    }
  },
};

export default defineConfig({
  root: "web",
  plugins: [react(), pdfResources],
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    // The content security policy refuses fonts in data: URLs.
    assetsInlineLimit: 0,
    rolldownOptions: {
      // React changes less often than the dashboard, so browsers keep it across upgrades.
      output: {
        codeSplitting: { groups: [{ name: "react", test: /node_modules[\\/]react(-dom|-router)?[\\/]/ }] },
      },
    },
  },
  server: {
    // The source files in web/api share the prefix, so they are left out. Host stays as it is, to match Origin.
    proxy: { "^/api/(?!.*\\.ts(\\?|$))": { target: "http://127.0.0.1:4700", changeOrigin: false } },
  },
});
