import { useLayoutEffect } from "preact/hooks";
import type { PageProps } from "../../address";
import { t } from "../../locales/en/screen";
import { EveningPodium } from "../../ui/Podium";
import { Roads } from "../../ui/roads/Roads";
import { useTitle } from "../../ui/Shell";
import { Leaders } from "./Leaders";
import { ScreenStage } from "./ScreenStage";
import { useStream } from "./StreamPage";
import "./OverlayPage.css";

/** `OverlayPage` puts the cards, roads and standings at the edges of a transparent page, for OBS. */
export default function OverlayPage({ params }: PageProps<"id">) {
  const store = useStream(params.id);
  const table = store.shown.value;
  useTitle(t("overlay"));
  useLayoutEffect(() => {
    document.documentElement.classList.add("see-through");
    return () => document.documentElement.classList.remove("see-through");
  }, []);
  const connection = store.connection.value;
  if (!table || connection === "missing") {
    return (
      <main class="overlay">
        {connection !== "connecting" && (
          <p class="overlay-panel overlay-note" role="status">
            {t(connection === "missing" ? "streamEnded" : "lost")}
          </p>
        )}
      </main>
    );
  }
  return (
    <main class="overlay">
      <h1 class="spoken">{t("overlay")}</h1>
      {table.evening.ended_at === null ? (
        <>
          <div class="overlay-panel overlay-cards">
            <ScreenStage store={store} table={table} />
          </div>
          <div class="overlay-panel overlay-roads">
            <Roads results={table.results} ask={table.ask} still />
          </div>
        </>
      ) : (
        <div class="overlay-panel overlay-podium">
          <EveningPodium standings={table.evening.podium} />
        </div>
      )}
      {!table.scoreboard && (
        <div class="overlay-panel overlay-standings">
          <Leaders store={store} evening={table.evening} />
        </div>
      )}
    </main>
  );
}
