import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { navigate, withKey } from "../../address";
import { resultSentence, spotName } from "../../i18n/wording";
import { t } from "../../locales/en/roads";
import type { Result } from "../../protocol/parts";
import { ROWS } from "../../protocol/rules";
import { type Cell, cellsOf, type RoadName } from "./cells";
import { CELL, Mark } from "./marks";
import "./Road.css";

/** The ruling runs this far past the last mark, to fill the widest board. */
const SPARE_COLUMNS = 120;
const MARKS_SPOKEN = 6;

const replayOf = (result: Result) => withKey(`/rounds/${encodeURIComponent(result.round)}`);

function describe({ result, ties, colour }: Cell): string {
  const facts = colour
    ? [t(colour)]
    : [
        resultSentence(result),
        result.natural && t("natural"),
        result.player_pair && spotName("player_pair"),
        result.banker_pair && spotName("banker_pair"),
        ties && t("ties", { count: ties }),
      ];
  const label = t("round", { number: result.number });
  return t("labelled", { label, text: facts.filter(Boolean).join(t("comma")) });
}

function summarise(road: RoadName, cells: readonly Cell[]): string {
  if (!cells.length) return t("labelled", { label: t(road), text: t("empty") });
  const latest = cells.slice(-MARKS_SPOKEN).reverse();
  const marks = latest.map(({ colour, result }) => (colour ? t(colour) : spotName(result.winner)));
  return t("latest", { road: t(road), marks: marks.join(t("comma")) });
}

/** `stepFrom` returns the mark that an arrow key leads to. Up and down go by time, left and right by column. */
function stepFrom(at: number, key: string, cells: readonly Cell[]): number | undefined {
  const from = cells[at] as Cell;
  const beside = (column: number) => {
    const near = cells.filter((cell) => cell.column === column);
    near.sort((a, b) => Math.abs(a.row - from.row) - Math.abs(b.row - from.row));
    return cells.indexOf(near[0] ?? from);
  };
  return {
    ArrowUp: Math.max(0, at - 1),
    ArrowDown: Math.min(cells.length - 1, at + 1),
    ArrowLeft: beside(from.column - 1),
    ArrowRight: beside(from.column + 1),
    Home: 0,
    End: cells.length - 1,
  }[key];
}

/** `useFollowing` keeps `column` in view with one free column after it, through every change of size. */
function useFollowing(column: number, marks: number) {
  const board = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = board.current as HTMLDivElement;
    const follow = () => {
      const cellPx = (element.firstElementChild as Element).getBoundingClientRect().height / ROWS;
      element.scrollLeft = Math.floor(column + 2.5 - element.clientWidth / cellPx) * cellPx;
    };
    const sizes = new ResizeObserver(follow);
    sizes.observe(element);
    return () => sizes.disconnect();
  }, [column, marks]);
  return board;
}

export interface RoadProps {
  /** `results` is the shoe's results so far, oldest first. */
  results: readonly Result[];
  /** `still` makes the road only a picture, with no links and no stop for the Tab key. */
  still?: boolean;
  /** `onOpen` is called in place of going to the round's replay. */
  onOpen?: (result: Result) => void;
}

/**
 * `Road` shows one road, as wide as its container and six times `--cell` high. All its marks share one tab
 * stop.
 */
export function Road({ road, results, still = false, onOpen }: RoadProps & { road: RoadName }) {
  const cells = cellsOf(road, results);
  const board = useFollowing(cells.at(-1)?.column ?? 0, results.length);
  const [focused, setFocused] = useState<number>();
  const stop = Math.min(focused ?? cells.length, cells.length - 1);
  const columns = Math.max(0, ...cells.map(({ column }) => column)) + 3;
  const linked = !still && cells.length > 0;

  const [width, height] = [(columns + SPARE_COLUMNS) * CELL, ROWS * CELL];
  let ruling = "";
  for (let x = CELL; x < width; x += CELL) ruling += `M${x} 0V${height}`;
  for (let y = CELL; y < height; y += CELL) ruling += `M0 ${y}H${width}`;

  const step = (event: KeyboardEvent, at: number) => {
    const to = stepFrom(at, event.key, cells);
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    board.current?.querySelectorAll("a")[to]?.focus();
  };
  const open = (event: MouseEvent, result: Result) => {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    if (onOpen) return onOpen(result);
    navigate(replayOf(result));
    scrollTo(0, 0);
  };

  return (
    <div ref={board} class={`road road-${road} ${linked ? "road-linked" : ""}`}>
      <svg
        role={linked ? "group" : "img"}
        aria-label={linked ? t("keys", { road: t(road) }) : summarise(road, cells)}
        viewBox={`0 0 ${columns * CELL} ${height}`}
        preserveAspectRatio="xMinYMin meet"
        style={{ width: `calc(${columns} * var(--side))` }}
      >
        <path class="road-ruling" d={ruling} />
        {cells.map((cell, at) => {
          const newest = at === cells.length - 1;
          const mark = (
            <g
              key={`${cell.column} ${cell.row}`}
              class="mark"
              transform={`translate(${(cell.column + 0.5) * CELL} ${(cell.row + 0.5) * CELL})`}
            >
              {(linked || newest) && (
                <path class={newest ? "mark-cell mark-newest" : "mark-cell"} d="M-10-10h20v20h-20Z" />
              )}
              <Mark road={road} cell={cell} />
            </g>
          );
          if (!linked) return mark;
          return (
            <a
              key={`${cell.column} ${cell.row}`}
              href={replayOf(cell.result)}
              tabindex={at === stop ? 0 : -1}
              onFocus={() => setFocused(at)}
              onBlur={() => setFocused(undefined)}
              onKeyDown={(event) => step(event, at)}
              onClick={(event) => open(event, cell.result)}
            >
              <title>{describe(cell)}</title>
              {mark}
            </a>
          );
        })}
      </svg>
    </div>
  );
}
