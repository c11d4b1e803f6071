import { defineConfig } from "vitest/config";

const server = process.env.BACCARAT_SERVER ?? "http://127.0.0.1:8000";

export default defineConfig({
  build: {
    outDir: "../server/baccarat/web/static",
    emptyOutDir: true,
    // The content security policy allows no font from a data: URL.
    assetsInlineLimit: 0,
  },
  server: {
    // The Host header is passed on as it is, so that the server's origin check holds.
    proxy: { "/api/": { target: server }, "/j/": { target: server }, "/ws/": { target: server, ws: true } },
  },
  test: { include: ["src/**/*.test.{ts,tsx}"], maxWorkers: 1 },
});
