import { useEffect, useState } from "preact/hooks";
import type { PageProps } from "../../address";
import { t as history } from "../../locales/en/history";
import { t } from "../../locales/en/replay";
import { useAnswer } from "../../net/useAnswer";
import type { RoundDetail, ShoeDetail } from "../../protocol/api";
import { withRoot } from "../../root";
import { Shell } from "../../ui/Shell";
import { Loaded } from "../../ui/States";
import { roundLink, shoeReplayLink } from "../history/links";
import { usePlayback } from "./playback";
import { Replay } from "./Replay";
import { useRound } from "./useRound";

export default function RoundPage({ params }: PageProps<"id">) {
  const [id, setId] = useState(params.id);
  const answer = useRound(id);
  // The last round to load keeps the page's frame up while the next is on its way.
  const [last, setLast] = useState<RoundDetail>();
  useEffect(() => answer.data && setLast(answer.data), [answer.data]);
  const round = answer.data ?? last;
  const shoe = useAnswer<ShoeDetail>(round ? `/api/shoes/${encodeURIComponent(round.shoe)}` : null);
  const playback = usePlayback(answer.data, {});

  const isNewerThanShoe = round && shoe.data && round.number > shoe.data.results.length;
  useEffect(() => {
    if (isNewerThanShoe) shoe.reload();
  }, [isNewerThanShoe, shoe.reload]);

  if (!round) {
    return (
      <Shell title={t("replay")}>
        <Loaded answer={answer}>{() => null}</Loaded>
      </Shell>
    );
  }
  const open = (other: string) => {
    // Going through the router would build the page anew, and take the focus from the controls.
    window.history.replaceState(null, "", withRoot(roundLink(other)));
    setId(other);
    playback.startRound();
  };
  const neighbour = (other?: string | null) => (other ? () => open(other) : undefined);
  const title = `${history("shoe", { number: round.shoe_number })} · ${history("round", { number: round.number })}`;
  return (
    <Shell title={title} heading={false} wide>
      <Replay
        title={title}
        shoe={shoe.data}
        number={round.number}
        round={answer}
        playback={playback}
        previous={neighbour(answer.data?.previous)}
        next={neighbour(answer.data?.next)}
        open={(result) => open(result.round)}
        link={
          <a class="button" href={shoeReplayLink(round.shoe)}>
            {t("wholeShoe")}
          </a>
        }
      />
    </Shell>
  );
}
