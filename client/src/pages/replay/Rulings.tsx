import { callSentence, resultSentence } from "../../i18n/wording";
import { t } from "../../locales/en/replay";
import type { RoundDetail } from "../../protocol/api";
import { cellLink } from "../learn/Charts";
import type { Playback } from "./playback";

/** `Rulings` shows the reason for each draw so far, and the round's place on the chart. */
export function Rulings({ round, playback }: { round: RoundDetail; playback: Playback }) {
  const made = round.cards.slice(0, playback.dealt).flatMap(({ calls }) => calls);
  const banker = round.cards.flatMap(({ calls }) => calls).find(({ hand }) => hand === "banker");
  return (
    <section class="panel replay-rulings">
      <h2>{t("why")}</h2>
      <ol>
        <li>{t("opening")}</li>
        {made.map((call) => (
          <li key={call.hand}>{callSentence(call)}</li>
        ))}
        {playback.settled && <li>{resultSentence(round)}</li>}
      </ol>
      <a href={banker ? cellLink({ total: banker.total, third: banker.player_third }) : "/learn/chart"}>
        {t(banker && banker.action !== "natural" ? "cell" : "chart")}
      </a>
    </section>
  );
}
