import { t } from "../../locales/standings";
import type { TableStore } from "../../state/store";
import { useStandings } from "../../state/useStandings";
import { Ranking } from "../../ui/Ranking";
import { pageVisible } from "../../visibility";

const PLACES_SHOWN = 5;

export function Leaders({ store }: { store: TableStore }) {
  const { data } = useStandings(store, pageVisible.value);
  return (
    <>
      {(["evening", "shoe"] as const).map((span) => (
        <section key={span} class={`leaders leaders-${span}`}>
          <h2>{t(span)}</h2>
          {data && <Ranking standings={data[span]} places={PLACES_SHOWN} />}
        </section>
      ))}
    </>
  );
}
