import type { ComponentChildren } from "preact";
import { dateTime } from "../../i18n/format";
import { tableName } from "../../i18n/wording";
import { t as history } from "../../locales/en/history";
import { t as real } from "../../locales/en/realCards";
import { t } from "../../locales/en/replay";
import type { Answer } from "../../net/useAnswer";
import type { RoundDetail, ShoeDetail } from "../../protocol/api";
import type { Result } from "../../protocol/parts";
import { onDemand } from "../../ui/onDemand";
import { Roads } from "../../ui/roads/Roads";
import { Loaded } from "../../ui/States";
import { auditLink, historyLink, tableLink } from "../history/links";
import { Bets } from "./Bets";
import { Controls, type Moves } from "./Controls";
import { Felt } from "./Felt";
import { Rulings } from "./Rulings";
import "./Replay.css";

const Drawn = onDemand(async () => (await import("./Drawn")).Drawn);

interface Props extends Moves {
  title: string;
  shoe?: ShoeDetail;
  number: number;
  round: Answer<RoundDetail>;
  open: (result: Result) => void;
  scrubber?: ComponentChildren;
  link: ComponentChildren;
}

/** `Replay` shows one round on the felt, with its controls, rulings, bets and roads. */
export function Replay({ title, shoe, number, round, open, scrubber, link, ...moves }: Props) {
  const { playback } = moves;
  const place = round.data ?? shoe;
  const results = shoe?.results.slice(0, playback.settled ? number : number - 1) ?? [];
  return (
    <div class="replay">
      <header class="replay-head">
        <h1>{title}</h1>
        <p class="soft">
          {place && (
            <a href={tableLink(place.table)}>
              <bdi>{tableName(place.table_name)}</bdi>
            </a>
          )}
          {place?.rules.shoe === "real" && ` · ${real("byPerson")}`}
          {round.data && ` · ${dateTime(round.data.settled_at)}`}
        </p>
      </header>
      <div class="replay-stage">
        <Felt round={round.data} result={shoe?.results[number - 1]} playback={playback} />
        <div class="replay-deck">
          <Controls {...moves} />
          {scrubber}
        </div>
        <p class="soft replay-keys">{t("keys")}</p>
      </div>
      <div class="replay-side">
        <Loaded answer={round}>
          {(loaded) => (
            <>
              <Rulings round={loaded} playback={playback} />
              <Bets round={loaded} settled={playback.settled} />
              {loaded.rules.shoe === "blind" && <Drawn round={loaded} />}
            </>
          )}
        </Loaded>
      </div>
      <section class="replay-roads">
        <h2>{t("roads")}</h2>
        <Roads results={results} onOpen={open} />
        <p class="replay-links">
          {link}
          {shoe?.ended && (
            <a class="button" href={auditLink(shoe.id)}>
              {t("auditShoe")}
            </a>
          )}
          {place && (
            <a class="button" href={historyLink(place.table)}>
              {history("history")}
            </a>
          )}
        </p>
      </section>
    </div>
  );
}
