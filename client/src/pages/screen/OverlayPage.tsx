import type { PageProps } from "../../address";
import { EveningPodium } from "../../ui/Podium";
import { Leaders } from "./Leaders";
import { Dealing, Overlay } from "./Overlay";
import { useStream } from "./StreamPage";

/** `OverlayPage` puts the cards, roads and standings at the edges of a transparent page, for OBS. */
export default function OverlayPage({ params }: PageProps<"id">) {
  const store = useStream(params.id);
  const table = store.shown.value;
  return (
    <Overlay connection={store.connection.value}>
      {table && (
        <>
          {table.evening.ended_at === null ? (
            <Dealing store={store} table={table} />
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
        </>
      )}
    </Overlay>
  );
}
