import { t } from "../../locales/en/roads";
import type { Result } from "../../protocol/parts";
import type { Colour } from "../../protocol/rules";
import type { Cell, DerivedRoad, RoadName } from "./cells";

/** Each mark is drawn about the origin, in a square of this side. */
export const CELL = 20;

function Pairs({ result }: { result: Result }) {
  return (
    <>
      {result.banker_pair && <circle class="mark-pair mark-banker" cx="-6.4" cy="-6.4" r="2.9" />}
      {result.player_pair && <circle class="mark-pair mark-player" cx="6.4" cy="6.4" r="2.9" />}
    </>
  );
}

function Bead({ result }: { result: Result }) {
  return (
    <>
      <circle class={`mark-bead mark-${result.winner}`} r="8.8" />
      {result.natural && <circle class="mark-halo" r="7.3" />}
      <text class="mark-initial">{t(result.winner)}</text>
      <Pairs result={result} />
    </>
  );
}

function Ring({ result, ties = 0 }: Cell) {
  const won = result.winner !== "tie";
  return (
    <>
      {won && (
        <g class={`mark-${result.winner}`}>
          <circle class={result.natural ? "mark-ring mark-natural" : "mark-ring"} r="7.4" />
          <text class="mark-letter">{t(result.winner)}</text>
        </g>
      )}
      {ties > 0 && <path class="mark-slash mark-tie" d={won ? "M-8 8l4-4M4-4l4-4" : "M-8 8 8-8"} />}
      {ties > 1 && (
        <text class="mark-count mark-tie" x="5.4" y="-4.8">
          {ties}
        </text>
      )}
      {won && <Pairs result={result} />}
    </>
  );
}

/** Red is round or leans right, and blue is square or leans left, for those who cannot tell the colours. */
export function Derived({ road, colour }: { road: DerivedRoad; colour: Colour }) {
  const look = `mark-${road} mark-${colour}`;
  if (road === "cockroach") return <path class={look} d={colour === "red" ? "M-6 6 6-6" : "M-6-6 6 6"} />;
  if (colour === "red") return <circle class={look} r="6.6" />;
  return <rect class={look} x="-6" y="-6" width="12" height="12" rx="2" />;
}

export function Mark({ road, cell }: { road: RoadName; cell: Cell }) {
  if (road === "bead") return <Bead result={cell.result} />;
  if (road === "big") return <Ring {...cell} />;
  return <Derived road={road} colour={cell.colour as Colour} />;
}
