import { useEffect, useState } from "preact/hooks";
import type { PageProps } from "../../address";
import { address, navigate, query } from "../../address";
import { t as history } from "../../locales/en/history";
import { t } from "../../locales/en/replay";
import { useAnswer } from "../../net/useAnswer";
import type { ShoeDetail } from "../../protocol/api";
import type { Result } from "../../protocol/parts";
import { Shell } from "../../ui/Shell";
import { Empty, Loaded } from "../../ui/States";
import { historyLink, roundLink } from "../history/links";
import { usePlayback } from "./playback";
import { Replay } from "./Replay";
import { useRound } from "./useRound";

/** A dragged slider passes many rounds. Only one that it rests on is fetched, and put in the address. */
const REST_MS = 120;

function WholeShoe({ shoe, title }: { shoe: ShoeDetail; title: string }) {
  const count = shoe.results.length;
  const [number, setNumber] = useState(() =>
    Math.min(count, Math.max(1, Math.trunc(Number(query("round"))) || 1)),
  );
  const [dragged, setDragged] = useState(false);
  const result = shoe.results[number - 1] as Result;
  const round = useRound(dragged ? null : result.round);
  const playback = usePlayback(round.data, {
    before: number > 1 ? () => setNumber(number - 1) : undefined,
    after: number < count ? () => setNumber(number + 1) : undefined,
    again: () => setNumber(1),
  });

  useEffect(() => {
    const timer = setTimeout(() => {
      setDragged(false);
      const url = new URL(address.peek());
      url.searchParams.set("round", String(number));
      navigate(url.pathname + url.search, { replace: true });
    }, REST_MS);
    return () => clearTimeout(timer);
  }, [number, dragged]);

  const open = (other: number) => {
    setNumber(other);
    playback.startRound();
  };
  const scrub = (other: number) => {
    setDragged(true);
    setNumber(other);
    playback.showResult();
  };
  const place = t("place", { number, count });
  return (
    <Replay
      title={title}
      shoe={shoe}
      number={number}
      round={round}
      playback={playback}
      previous={number > 1 ? () => open(number - 1) : undefined}
      next={number < count ? () => open(number + 1) : undefined}
      open={(mark) => open(mark.number)}
      scrubber={
        <div class="replay-scrubber">
          <input
            type="range"
            min={1}
            max={count}
            value={number}
            aria-label={t("scrub")}
            aria-valuetext={place}
            onInput={(event) => scrub(event.currentTarget.valueAsNumber)}
            onKeyDown={(event) => {
              event.stopPropagation();
              if (event.key !== " ") return;
              event.preventDefault();
              playback.toggle();
            }}
          />
          <span aria-hidden="true">{place}</span>
        </div>
      }
      link={
        <a class="button" href={roundLink(result.round)}>
          {t("thisRound")}
        </a>
      }
    />
  );
}

export default function ShoeReplayPage({ params }: PageProps<"id">) {
  const answer = useAnswer<ShoeDetail>(`/api/shoes/${encodeURIComponent(params.id)}`);
  const title = answer.data ? t("shoeReplay", { number: answer.data.number }) : t("replay");
  return (
    <Shell title={title} heading={!answer.data?.results.length} wide>
      <Loaded answer={answer}>
        {(shoe) =>
          shoe.results.length ? (
            <WholeShoe shoe={shoe} title={title} />
          ) : (
            <Empty>
              <p>{t("noRounds")}</p>
              <a class="button" href={historyLink(shoe.table)}>
                {history("history")}
              </a>
            </Empty>
          )
        }
      </Loaded>
    </Shell>
  );
}
