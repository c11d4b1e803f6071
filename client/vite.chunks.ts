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

/** A translation comes in three parts: for every page, for the table, and for all the rest. */
function translation(id: string, graph: Graph): string | null {
  const [, root, folder, feature] = /^(.*\/locales)\/([^/]+)\/(?!language\.)(\w+)\.json$/.exec(id) ?? [];
  if (!feature) return null;
  const english = `${root}/en/${feature}.ts`;
  if (loadsWith("/main.tsx", english, graph)) return `text-${folder}-common`;
  const atTable = ["/TablePage.tsx", "/Sides.tsx"].some((file) => loadsWith(file, english, graph));
  return `text-${folder}-${atTable ? "table" : "rest"}`;
}

/** The modules that the table shares with other pages are one script, apart from the witness. */
function shared(id: string, graph: Graph): string | null {
  if (!/\/src\/(?!pages\/|fairness\/|ui\/witness\/|locales\/en\/(table|witness)\.)/.test(id)) return null;
  return loadsWith("/TablePage.tsx", id, graph) && !loadsWith("/main.tsx", id, graph) ? "shared" : null;
}

export const codeSplitting: Rolldown.CodeSplittingOptions = {
  groups: [
    { name: "main", tags: ["$initial"] },
    { name: translation, debugName: "translation" },
    { name: shared, debugName: "shared", minShareCount: 2 },
  ],
};
