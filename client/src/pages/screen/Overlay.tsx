import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { t } from "../../locales/en/screen";
import type { Table } from "../../state/reduce";
import type { Connection, TableStore } from "../../state/store";
import { Roads } from "../../ui/roads/Roads";
import { useTitle } from "../../ui/Shell";
import { ScreenStage } from "./ScreenStage";
import "./Overlay.css";

/** `Overlay` is a transparent page for OBS. Without `children`, it says what became of its link. */
export function Overlay({ connection, children }: { connection: Connection; children: ComponentChildren }) {
  useTitle(t("overlay"));
  useLayoutEffect(() => {
    document.documentElement.classList.add("see-through");
    return () => document.documentElement.classList.remove("see-through");
  }, []);
  return (
    <main class="overlay">
      <h1 class="spoken">{t("overlay")}</h1>
      {children && connection !== "missing"
        ? children
        : connection !== "connecting" && (
            <p class="overlay-panel overlay-note" role="status">
              {t(connection === "missing" ? "streamEnded" : "lost")}
            </p>
          )}
    </main>
  );
}

interface Props {
  store: TableStore;
  table: Table;
  says?: string;
  /** With `named`, the cards say which table they are from. */
  named?: boolean;
  /** `children` take the place of the roads. */
  children?: ComponentChildren;
}

/** `Dealing` is the foot of an overlay: the cards, and the roads beside them. */
export function Dealing({ store, table, says, named, children }: Props) {
  return (
    <>
      <div class="overlay-panel overlay-cards">
        {named && <bdi class="overlay-table">{table.name}</bdi>}
        <ScreenStage store={store} table={table} says={says} />
      </div>
      <div class="overlay-panel overlay-roads">
        {children || <Roads results={table.results} ask={table.ask} still />}
      </div>
    </>
  );
}
