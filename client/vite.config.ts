import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vitest/config";
import { codeSplitting } from "./vite.chunks.ts";
import { fallbacks, TARGET } from "./vite.target.ts";

const server = process.env.BACCARAT_SERVER ?? "http://127.0.0.1:8000";

const read = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8");

/** Vite's `build.license` sees only the page's modules, and so misses the fonts and the worker's imports. */
const licences: Plugin = {
  name: "licences",
  generateBundle() {
    const locked: Record<string, { version: string; dev?: boolean }> = JSON.parse(
      read("package-lock.json"),
    ).packages;
    const notices = Object.entries(locked)
      .filter(([folder, { dev }]) => folder && !dev)
      .map(
        ([folder, { version }]) =>
          `# ${folder.split("node_modules/").at(-1)} ${version}\n\n${read(`${folder}/LICENSE`).trim()}\n`,
      );
    this.emitFile({ type: "asset", fileName: "licences.txt", source: notices.join("\n") });
  },
};

export default defineConfig({
  // Files find each other by relative addresses, so that one build serves under any path.
  base: "./",
  plugins: [licences],
  json: { namedExports: false },
  css: { postcss: { plugins: [fallbacks] } },
  build: {
    target: TARGET,
    outDir: "../server/baccarat/api/static",
    emptyOutDir: true,
    rolldownOptions: { input: ["index.html", "src/net/knock.ts"], output: { codeSplitting } },
    // A small picture is not worth a request. The content security policy allows no font from a data: URL.
    assetsInlineLimit: (file) => file.endsWith(".svg"),
  },
  server: {
    // The Host header is passed on as it is, so that the server's origin check holds.
    proxy: { "/api/": { target: server }, "/j/": { target: server }, "/ws/": { target: server, ws: true } },
  },
  test: { include: ["src/**/*.test.{ts,tsx}"], maxWorkers: 1, pool: "vmThreads" },
});
