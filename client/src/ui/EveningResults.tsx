import { t } from "../locales/en/podium";
import { useAnswer } from "../net/useAnswer";
import type { EveningPlace } from "../protocol/api";
import type { Evening } from "../protocol/parts";
import { Net } from "./Payout";
import { EveningPodium, OwnPlace } from "./Podium";

/** `EveningResults` shows an ended evening on a phone: the podium, and the player's own place. */
export function EveningResults({ evening }: { evening: Evening }) {
  const { data } = useAnswer<EveningPlace>("/api/evening/place");
  return (
    <>
      <EveningPodium standings={evening.podium} small />
      {data?.you && (
        <>
          <OwnPlace rank={data.you.rank} of={data.players}>
            <Net amount={data.you.net} /> · {t("rounds", { count: data.you.rounds })}
          </OwnPlace>
          <a href="/api/evening/standings.csv" download>
            {t("download")}
          </a>
        </>
      )}
    </>
  );
}
