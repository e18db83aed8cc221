import { cp, readFile, writeFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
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

/** The server sends these as they are, which spares it compressing them for every new browser. */
const compressedCopies: Plugin = {
  name: "compressed-copies",
  async writeBundle({ dir }, bundle) {
    for (const name of Object.keys(bundle).filter((file) => /\.(m?js|css)$/.test(file)))
      await writeFile(`${dir}/${name}.gz`, gzipSync(await readFile(`${dir}/${name}`)));
  },
};

export default defineConfig({
  root: "web",
  plugins: [react(), pdfResources, compressedCopies],
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    // The content security policy refuses fonts in data: URLs.
    assetsInlineLimit: 0,
    // One small style sheet arrives sooner than dozens, each of which holds up its page.
    cssCodeSplit: false,
    rolldownOptions: {
      // React changes less often than the dashboard, so browsers keep it across upgrades.
      output: {
        codeSplitting: {
          groups: [
            { name: "react", test: /node_modules[\\/]react(-dom|-router)?[\\/]/ },
            // An icon is a few hundred bytes, and would otherwise be a request of its own.
            { name: "icons", test: /node_modules[\\/]lucide-react[\\/]/ },
            // What many pages share would otherwise be dozens of small requests, which wait for one another.
            { name: "common", minShareCount: 6 },
          ],
        },
      },
    },
  },
  server: {
    // The source files in web/api share the prefix, so they are left out. Host stays as it is, to match Origin.
    proxy: { "^/api/(?!.*\\.ts(\\?|$))": { target: "http://127.0.0.1:4700", changeOrigin: false } },
  },
});
