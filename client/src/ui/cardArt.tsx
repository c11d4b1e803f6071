/** The art is drawn on a card 100 wide and 140 high. Each suit fits a box of 20 about the origin. */
const SUIT_PATHS: Record<string, string> = {
  S: "M0-10C2-6 9-2.5 9 2.5c0 4.5-5.5 6-8 2.2Q1.3 8.3 3.8 10h-7.6Q-1.3 8.3-1 4.7C-3.5 8.5-9 7-9 2.5-9-2.5-2-6 0-10Z",
  H: "M0 10C-2 5.5-9.5 1-9.5-4.3-9.5-10.5-1.6-11.3 0-5.3 1.6-11.3 9.5-10.5 9.5-4.3 9.5 1 2 5.5 0 10Z",
  D: "M0-10.5Q3.4-4.7 8.2 0 3.4 4.7 0 10.5-3.4 4.7-8.2 0-3.4-4.7 0-10.5Z",
  C: "M-2.3-1.7a4.5 4.5 0 1 1 4.6 0A4.5 4.5 0 1 1 1 3.7Q1.2 8.2 3.8 10h-7.6Q-1.2 8.2-1 3.7a4.5 4.5 0 1 1-1.3-5.4Z",
};

const [LEFT, MIDDLE, RIGHT] = [34.5, 50, 65.5];
const pairs = (...rows: number[]) =>
  rows.flatMap((y) => [
    [LEFT, y],
    [RIGHT, y],
  ]);
const middles = (...rows: number[]) => rows.map((y) => [MIDDLE, y]);

const PIPS: Record<string, number[][]> = {
  2: middles(31, 109),
  3: middles(31, 70, 109),
  4: pairs(31, 109),
  5: [...pairs(31, 109), ...middles(70)],
  6: pairs(31, 70, 109),
  7: [...pairs(31, 70, 109), ...middles(50.5)],
  8: [...pairs(31, 70, 109), ...middles(50.5, 89.5)],
  9: [...pairs(28, 56, 84, 112), ...middles(70)],
  T: [...pairs(28, 56, 84, 112), ...middles(42, 98)],
};

const [GOLD, SKIN, LINE] = ["#d9a93f", "#f8e2c2", "#3a2a22"];

const COURTS: Record<string, { hair: string; hairColour: string; hat: string; beard?: string }> = {
  K: {
    hair: "M41 32q-4 9-3 16 4 2 6-2h12q2 4 6 2 1-7-3-16Z",
    hairColour: "#ddd6c8",
    hat: "M41 33 38 20l7 6 5-9 5 9 7-6-3 13Z",
    beard: "M42.5 42q3 4 7.5 1.5 4.5 2.5 7.5-1.5 0 10-7.5 14-7.5-4-7.5-14Z",
  },
  Q: {
    hair: "M42 31q-6 8-4 15-3 5 0 9h24q3-4 0-9 2-7-4-15Z",
    hairColour: "#8a4a22",
    hat: "M42 33l-2-9 5 3q2-5 5-7 3 2 5 7l5-3-2 9q-8-3-16 0Z",
  },
  J: {
    hair: "M41 32q-3 8-1 14h20q2-6-1-14Z",
    hairColour: "#c98b35",
    hat: "M40 34q-5-9 9-10 6-7 16-6-2 5-7 7 6 3 2 8Z",
  },
};

export function Pip({
  suit,
  x,
  y,
  size,
  turned,
}: {
  suit: string;
  x: number;
  y: number;
  size: number;
  turned?: boolean;
}) {
  return (
    <path d={SUIT_PATHS[suit]} transform={`translate(${x} ${y}) scale(${(turned ? -size : size) / 20})`} />
  );
}

function Figure({ rank, suit }: { rank: string; suit: string }) {
  const court = COURTS[rank];
  if (!court) return null;
  const robe = "HD".includes(suit) ? "#b81f2d" : "#1d3461";
  return (
    <>
      <g stroke={LINE} stroke-width=".6" stroke-linejoin="round">
        <path d={court.hair} fill={court.hairColour} />
        <path d="M27 70q0-15 17-19h12q17 4 17 19Z" fill={robe} />
        <path d="M46 46h8l2 6-6 8-6-8Z" fill={SKIN} />
        <path d="m43 51-5 2 9 17h6l9-17-5-2-7 10Z" fill={GOLD} />
        <ellipse cx="50" cy="39" rx="7.5" ry="9.5" fill={SKIN} />
        {court.beard && <path d={court.beard} fill={court.hairColour} />}
        <path d={court.hat} fill={rank === "J" ? robe : GOLD} />
        <path d="M45 37.5q1.5 1.2 3 0m4 0q1.5 1.2 3 0M50 38.5l-.8 3.5h1.4" fill="none" />
      </g>
      <path d="M47.8 45q2.2 1.8 4.4 0Z" fill="#b81f2d" />
      <circle cx="50" cy="28.5" r="1.5" fill={rank === "J" ? GOLD : robe} />
      <g fill={SKIN}>
        <Pip suit={suit} x={35} y={63.5} size={6.5} />
        <Pip suit={suit} x={65} y={63.5} size={6.5} />
      </g>
    </>
  );
}

/** `Centre` shows what lies between a card's corners: its pips, or its double-headed figure. */
export function Centre({ rank, suit }: { rank: string; suit: string }) {
  if (rank === "A") return <Pip suit={suit} x={50} y={70} size={48} />;
  if (rank in COURTS) {
    return (
      <>
        <rect x="26" y="13" width="48" height="114" rx="4" fill="#f6ecd0" stroke={GOLD} />
        <Figure rank={rank} suit={suit} />
        <g transform="rotate(180 50 70)">
          <Figure rank={rank} suit={suit} />
        </g>
        <path d="M26 70h48" stroke={GOLD} stroke-width="2" />
      </>
    );
  }
  const size = "9T".includes(rank) ? 17.5 : "23".includes(rank) ? 25 : 19.5;
  return (
    <>
      {PIPS[rank]?.map(([x = 0, y = 0]) => (
        <Pip key={`${x} ${y}`} suit={suit} x={x} y={y} size={size} turned={y > 70} />
      ))}
    </>
  );
}
