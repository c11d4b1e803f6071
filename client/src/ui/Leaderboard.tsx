import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../locales/en/standings";
import type { Person } from "../protocol/parts";
import { Avatar } from "./Avatar";
import { PersonName } from "./PersonName";
import "./Leaderboard.css";

const MOVE_MS = 700;

/** `Placed` is a player with their rank, in an evening or a tournament. */
export interface Placed {
  player: Person;
  rank: number;
  /** `figure` is what the rank is for: a net result, or chips. */
  figure: ComponentChildren;
  note?: ComponentChildren;
  out?: boolean;
}

interface Props {
  rows: readonly Placed[];
  /** `you` is the viewer's id. */
  you?: string;
  /** `places` is how many to list. A namesake further down still gets a tag shown. */
  places?: number;
  /** `cut` is how many rows are above the cut line. */
  cut?: number;
}

/** `useMovingRows` slides each row of a list from where it was last drawn. */
function useMovingRows(order: string) {
  const list = useRef<HTMLOListElement>(null);
  const tops = useRef(new WeakMap<Element, number>());
  useLayoutEffect(() => {
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const row of Array.from(list.current?.children ?? []) as HTMLElement[]) {
      const moved = (tops.current.get(row) ?? row.offsetTop) - row.offsetTop;
      tops.current.set(row, row.offsetTop);
      if (!moved || still) continue;
      const frames = [{ transform: `translateY(${moved}px)` }, { transform: "none" }];
      row.animate(frames, { duration: MOVE_MS, easing: "ease-in-out" });
    }
  }, [order]);
  return list;
}

/** `Leaderboard` shows players best first. A row moves when its place changes. */
export function Leaderboard({ rows, you, places, cut }: Props) {
  const company = rows.map(({ player }) => player);
  // Nobody has a medal while everyone is level.
  const level = rows.length > 1 && rows.every(({ rank }) => rank === 1);
  const list = useMovingRows(company.map(({ id }) => id).join());
  return (
    <ol ref={list} class="ranking">
      {rows.slice(0, places).map(({ player, rank, figure, note, out }, at) => (
        <li
          key={player.id}
          aria-current={player.id === you || undefined}
          data-out={out || undefined}
          data-cut={at + 1 === cut || undefined}
        >
          <span class="ranking-place" data-place={out || level ? undefined : rank}>
            {rank}
          </span>
          <Avatar person={player} />
          <PersonName person={player} company={company} />
          {player.id === you && <span class="ranking-you">{t("you")}</span>}
          {note && <span class="ranking-note">{note}</span>}
          <span class="ranking-figure">{figure}</span>
          {at + 1 === cut && <span class="spoken">{t("lastAboveCut")}</span>}
        </li>
      ))}
    </ol>
  );
}
