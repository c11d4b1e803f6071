import { useLayoutEffect, useState } from "preact/hooks";
import { MAX_PAGE } from "../../protocol/api";

/** `Place` is where the reader was. It is kept in the browser's entry for the page, so that Back finds it. */
interface Place {
  /** `counts` holds how many rows each list had, by its route. */
  counts?: Record<string, number>;
  /** `left` is the row whose link was followed, and its distance from the top of the window. */
  left?: { list: string; row: string; top: number };
}

const current = (): Place => history.state?.place ?? {};

function save(change: Place): void {
  history.replaceState({ ...history.state, place: { ...current(), ...change } }, "");
}

/**
 * `usePlace` returns a list's place. `rows` are the ids on show, and `complete` says that the list has no
 * more to fetch.
 */
export function usePlace(list: string, rows: string[], complete: boolean) {
  const [{ counts, left }] = useState(current);
  const [restored, setRestored] = useState(false);
  const count = counts?.[list] ?? 0;
  // New rows push the old ones down, so the row that was left may be some way further on.
  const lacksRow = left?.list === list && !rows.includes(left.row) && rows.length < count + MAX_PAGE;
  const wantsMore = !restored && !complete && (!rows.length || rows.length < count || lacksRow);

  useLayoutEffect(() => {
    if (wantsMore || restored) return;
    setRestored(true);
    // Any list of the page does this once it is whole, because its rows may have moved the other's.
    const row = [...document.querySelectorAll<HTMLElement>("[data-row]")].find(
      (one) => one.dataset.row === left?.row && one.parentElement?.dataset.list === left?.list,
    );
    if (!row || !left) return;
    scrollBy(0, row.getBoundingClientRect().top - left.top);
    row.querySelector("a")?.focus({ preventScroll: true });
  }, [wantsMore, restored]);

  useLayoutEffect(() => {
    if (restored) save({ counts: { ...current().counts, [list]: rows.length } });
  }, [restored, rows.length]);

  const leave = ({ target }: MouseEvent) => {
    const row = (target as Element).closest("a")?.closest<HTMLElement>("[data-row]");
    if (row) save({ left: { list, row: row.dataset.row as string, top: row.getBoundingClientRect().top } });
  };
  return { wantsMore, leave };
}
