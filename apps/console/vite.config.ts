import { defineConfig } from "vite";

export default defineConfig({
  // Relative, so that the console also works below a proxy's path.
  base: "./",
  // Ingest replaces this with a new nonce in each page that it serves.
  html: { cspNonce: "STYLE_NONCE" },
  build: {
    license: { fileName: "THIRD-PARTY-NOTICES.txt" },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 800,
    // "use client" means nothing without server components.
    rolldownOptions: {
      onLog: (level, log, report) => log.code === "MODULE_LEVEL_DIRECTIVE" || report(level, log),
    },
  },
  server: { proxy: { "^/(v1|objects)/": process.env.PENSTOCK_URL ?? "http://127.0.0.1:4000" } },
});
