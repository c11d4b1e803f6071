/** This file groups modules into few scripts, since each script costs a request and compresses alone. */
import type { Rolldown } from "vite";

type Graph = Pick<Rolldown.ChunkingContext, "getModuleInfo">;

/** `importersOf` returns a module and all that import it statically, however indirectly. */
function importersOf(id: string, graph: Graph): string[] {
  const found = new Set([id]);
  for (const one of found) for (const next of graph.getModuleInfo(one)?.importers ?? []) found.add(next);
  return [...found];
}

const loadsWith = (file: string, id: string, graph: Graph) =>
  importersOf(id, graph).some((importer) => importer.endsWith(file));

/** A translation comes in two parts: for the first script and the table's sides, and for all the rest. */
function translation(id: string, graph: Graph): string | null {
  const [, root, folder, feature] = /^(.*\/locales)\/([^/]+)\/(?!language\.)(\w+)\.json$/.exec(id) ?? [];
  if (!feature) return null;
  const english = `${root}/en/${feature}.ts`;
  const first = ["/main.tsx", "/Sides.tsx"].some((file) => loadsWith(file, english, graph));
  return `text-${folder}-${first ? "first" : "rest"}`;
}

export const codeSplitting: Rolldown.CodeSplittingOptions = {
  groups: [
    { name: "main", test: (id) => !id.endsWith("/knock.ts"), tags: ["$initial"] },
    { name: translation, debugName: "translation" },
  ],
};
