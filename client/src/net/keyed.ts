import { showKey, tableIn, withKey } from "../address";
import { keyOf, privateTables, rememberTable } from "../privateTables";
import type { Overview } from "../protocol/console";
import { withoutRoot } from "../root";

type Get = <Answer>(path: string) => Promise<Answer>;

const isMissing = (failure: unknown) => (failure as { code?: string }).code === "not_found";

/**
 * `getWithKey` fetches `path` with the key that it needs, so that a link without one still opens a private
 * table's page. A key that opens a table is remembered.
 */
export async function getWithKey<Answer>(path: string, get: Get): Promise<Answer> {
  const keyed = withKey(path);
  const key = new URL(keyed, location.href).searchParams.get("key");
  if (/^\/api\/(rounds|shoes)\/[^/?]+$/.test(path)) return getRecord(path, key, get);
  const answer = await get<Answer>(keyed);
  const id = tableIn(path);
  if (id && key) rememberTable({ id, key });
  return answer;
}

/** The address of a round or a shoe does not name its table, so each key is tried until one opens it. */
async function getRecord<Answer>(path: string, given: string | null, get: Get): Promise<Answer> {
  const page = location.pathname;
  let missing: unknown;
  for await (const key of keysToTry(given, get)) {
    try {
      const answer = await get<Answer & { table: string }>(
        key ? `${path}?key=${encodeURIComponent(key)}` : path,
      );
      // A player needs no key for a shoe that they bet in, but does for the links on its page.
      const isAnothers = privateTables().some((table) => table.key === key && table.id !== answer.table);
      const fitting = key && !isAnothers ? key : keyOf(answer.table);
      if (fitting && page === location.pathname && /^\/(rounds|shoes)\//.test(withoutRoot(page)))
        showKey(fitting);
      return answer;
    } catch (failure) {
      if (!isMissing(failure)) throw failure;
      missing = failure;
    }
  }
  throw missing;
}

async function* keysToTry(given: string | null, get: Get): AsyncGenerator<string | null> {
  yield given;
  for (const { key } of privateTables()) if (key !== given) yield key;
  // The host has every table's key. Anyone else is refused.
  const hosted = await get<Overview>("/api/console").catch(() => null);
  for (const { code } of hosted?.tables ?? []) if (code) yield code;
}
