/** This file builds the verifier into one HTML file, whose own policy forbids it the network. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

const BUILT = "../server/baccarat/api/static";

const allowed = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

function page(script: string, style: string): string {
  const policy = `default-src 'none'; script-src ${allowed(script)}; style-src ${allowed(style)}; font-src data:; worker-src blob:`;
  // The file travels alone, so it carries the notices that the pages' build has just written.
  const licences = readFileSync(new URL(`${BUILT}/licences.txt`, import.meta.url), "utf8");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Baccarat shoe verifier</title>
<style>${style}</style>
</head>
<body>
<div id="app"></div>
<noscript>The verifier needs JavaScript. 核验器需要启用 JavaScript。驗證器需要啟用 JavaScript。</noscript>
<script>${script}</script>
</body>
</html>
<!--
${licences.replaceAll("-->", "->")}-->
`;
}

const oneFile: Plugin = {
  name: "one-file",
  generateBundle: {
    order: "post",
    handler(_, bundle) {
      let script = "";
      let style = "";
      for (const [name, part] of Object.entries(bundle)) {
        if (part.type === "chunk") script += part.code.replace(/<(\/script|!--)/gi, "\\x3c$1");
        else if (name.endsWith(".css")) style += part.source;
        else this.error(`${name} cannot be put in the one file`);
        delete bundle[name];
      }
      this.emitFile({ type: "asset", fileName: "verifier.html", source: page(script, style) });
    },
  },
};

export default defineConfig({
  plugins: [oneFile],
  build: {
    outDir: BUILT,
    emptyOutDir: false,
    copyPublicDir: false,
    // Whoever distrusts the house should be able to read what they run.
    minify: false,
    lib: { entry: "src/pages/audit/verifier.tsx", formats: ["iife"], name: "verifier" },
  },
});
