import { useRef, useState } from "preact/hooks";
import { dateTime } from "../i18n/format";
import { t } from "../locales/en/standings";
import type { Evening } from "../protocol/parts";
import type { TableStore } from "../state/store";
import { useStandings } from "../state/useStandings";
import { useInView } from "../visibility";
import { Button } from "./Button";
import { Ranking } from "./Ranking";
import { Loaded } from "./States";
import "./Standings.css";

function why(span: "shoe" | "evening", { started_at, ended_at }: Evening): string {
  if (span === "shoe") return t("shoeWhy");
  return ended_at
    ? t("finalWhy", { time: dateTime(ended_at) })
    : t("eveningWhy", { time: dateTime(started_at) });
}

/**
 * `Standings` shows who is ahead, in this shoe or over the evening. It asks the server only while it is in
 * view.
 */
export function Standings({ store }: { store: TableStore }) {
  const panel = useRef<HTMLDivElement>(null);
  const answer = useStandings(store, useInView(panel));
  const [span, setSpan] = useState<"shoe" | "evening">("shoe");
  return (
    <div ref={panel} class="standings">
      <div class="standings-spans">
        {(["shoe", "evening"] as const).map((choice) => (
          <Button key={choice} aria-pressed={choice === span} onClick={() => setSpan(choice)}>
            {t(choice)}
          </Button>
        ))}
      </div>
      <Loaded answer={answer}>
        {(standings) => (
          <>
            <Ranking standings={standings[span]} you={store.shown.value?.you?.player.id} />
            <p class="standings-why">{why(span, standings.since)}</p>
          </>
        )}
      </Loaded>
    </div>
  );
}
