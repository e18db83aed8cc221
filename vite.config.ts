import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  root: "web",
  plugins: [react()],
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
