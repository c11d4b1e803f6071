import { useEffect, useState } from "preact/hooks";
import { withKey } from "../../address";
import { resultSentence } from "../../i18n/wording";
import { t as company } from "../../locales/en/company";
import { t } from "../../locales/en/roads";
import type { AskTheRoad, Result } from "../../protocol/parts";
import { useLater } from "../../state/useLater";
import { Asked } from "../../ui/roads/Asked";
import { Counts } from "../../ui/roads/Counts";
import { DERIVED_ROADS } from "../../ui/roads/cells";
import { Road } from "../../ui/roads/Road";
import "./FeltRoads.css";

const UNSEEN_UPDATE_MS = 1000;

interface Props {
  results: readonly Result[];
  ask: AskTheRoad;
  shown: boolean;
}

/**
 * `FeltRoads` shows the roads in the place of the cards. A tap on a mark tells its round without leaving the
 * table. The roads stay in the page during a deal, so that they can fade and need not be drawn again.
 */
export function FeltRoads({ results: latest, ask, shown }: Props) {
  const later = useLater(latest, UNSEEN_UPDATE_MS);
  const results = shown ? latest : later;
  const [tapped, setTapped] = useState<Result>();
  useEffect(() => setTapped(undefined), [shown]);
  return (
    <div class="felt-roads dark-roads" data-shown={shown || undefined}>
      <div class="felt-roads-head">
        {tapped ? (
          <p role="status">
            {t("labelled", { label: t("round", { number: tapped.number }), text: resultSentence(tapped) })}{" "}
            <a href={withKey(`/rounds/${encodeURIComponent(tapped.round)}`)}>{company("replay")}</a>
          </p>
        ) : (
          <>
            <Counts results={results} />
            <Asked hand="player" colours={ask.player} brief />
            <Asked hand="banker" colours={ask.banker} brief />
          </>
        )}
      </div>
      <Road road="bead" results={results} onOpen={setTapped} />
      <Road road="big" results={results} onOpen={setTapped} />
      {DERIVED_ROADS.map((road) => (
        <Road key={road} road={road} results={results} still />
      ))}
    </div>
  );
}
