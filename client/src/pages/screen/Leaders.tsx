import { t } from "../../locales/en/standings";
import type { Evening } from "../../protocol/parts";
import type { TableStore } from "../../state/store";
import { useStandings } from "../../state/useStandings";
import { Ranking } from "../../ui/Ranking";
import { pageVisible } from "../../visibility";

const PLACES_SHOWN = 5;

/** Only the final results are listed beside the podium, since play that goes on would contradict it. */
export function Leaders({ store, evening }: { store: TableStore; evening: Evening }) {
  const ended = evening.ended_at !== null;
  const { data } = useStandings(store, pageVisible.value && !ended);
  // In an evening's first shoe the two lists are the same.
  const same = data && JSON.stringify(data.evening) === JSON.stringify(data.shoe);
  if (ended || !data || same) {
    const only = ended ? evening.podium : data?.evening;
    return (
      <section class="leaders leaders-evening" style={{ gridRow: "span 2" }}>
        <h2>{t("evening")}</h2>
        {only && <Ranking standings={only} places={2 * PLACES_SHOWN} />}
      </section>
    );
  }
  return (
    <>
      {(["evening", "shoe"] as const).map((span) => (
        <section key={span} class={`leaders leaders-${span}`}>
          <h2>{t(span)}</h2>
          <Ranking standings={data[span]} places={PLACES_SHOWN} />
        </section>
      ))}
    </>
  );
}
