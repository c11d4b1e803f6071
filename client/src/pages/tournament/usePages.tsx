import { useState } from "preact/hooks";
import { t } from "../../locales/en/tournament";
import { useAnswer } from "../../net/useAnswer";
import type { Page } from "../../protocol/api";
import { Button } from "../../ui/Button";
import "../../ui/forms/forms.css";

/** `usePages` shows a list a page at a time, and fetches that page again when `version` changes. */
export function usePages<Item>(path: string, limit: number, version: unknown = null) {
  const [cursors, setCursors] = useState<string[]>([]);
  const cursor = cursors.length ? `&cursor=${encodeURIComponent(cursors.at(-1) as string)}` : "";
  const page = `${path}${path.includes("?") ? "&" : "?"}limit=${limit}${cursor}`;
  const answer = useAnswer<Page<Item>>(page, version);
  const next = answer.data?.next;
  /** `turn` goes to the next page, and from the last to the first. */
  const turn = () => setCursors(next ? [...cursors, next] : []);
  const buttons = (next || cursors.length > 0) && (
    <p class="form-buttons">
      <Button disabled={!cursors.length} onClick={() => setCursors(cursors.slice(0, -1))}>
        {t("previousPage")}
      </Button>
      <Button disabled={!next} onClick={turn}>
        {t("nextPage")}
      </Button>
    </p>
  );
  return { answer, buttons, turn };
}
