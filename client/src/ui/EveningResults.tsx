import { t } from "../locales/en/podium";
import { useAnswer } from "../net/useAnswer";
import type { EveningPlace } from "../protocol/api";
import type { Evening } from "../protocol/parts";
import { Net } from "./Payout";
import { EveningPodium, OwnPlace } from "./Podium";

function OwnResult() {
  const { data } = useAnswer<EveningPlace>("/api/evening/place");
  if (!data?.you) return null;
  return (
    <>
      <OwnPlace rank={data.you.rank} of={data.players}>
        <Net amount={data.you.net} /> · {t("rounds", { count: data.you.rounds })}
      </OwnPlace>
      <a href="/api/evening/standings.csv" download>
        {t("download")}
      </a>
    </>
  );
}

/** `EveningResults` shows an ended evening on a phone: the podium, and the player's own place. */
export function EveningResults({ evening: { ended_at, podium } }: { evening: Evening }) {
  // A ban, or a second end, moves the places.
  const version = [ended_at, ...podium.map(({ player }) => player.id)].join();
  return (
    <>
      <EveningPodium standings={podium} small />
      <OwnResult key={version} />
    </>
  );
}
