import "./Seal.css";

export type SealKind = "plain" | "good" | "doubt" | "bad";

const SIGNS: Record<SealKind, string> = {
  plain: "M12 8.2 14.8 12 12 15.8 9.2 12Z",
  good: "m8.2 12.3 2.6 2.6 5-5.4",
  doubt: "M12 7.8v4.8m0 3.4v.1",
  bad: "m9 9 6 6m0-6-6 6",
};

const LOBES = 12;
const RIM = Array.from({ length: LOBES + 1 }, (_, lobe) => {
  const angle = (2 * Math.PI * lobe) / LOBES;
  const point = `${(12 + 9.6 * Math.sin(angle)).toFixed(2)} ${(12 - 9.6 * Math.cos(angle)).toFixed(2)}`;
  return lobe === 0 ? `M${point}` : `A3 3 0 0 1 ${point}`;
}).join("");

/** `Seal` shows a wax seal, as large as the text around it. Its sign says what its colour does. */
export function Seal({ kind }: { kind: SealKind }) {
  return (
    <svg class={`seal seal-${kind}`} viewBox="0 0 24 24" aria-hidden="true">
      <path class="seal-rim" d={RIM} />
      <circle cx="12" cy="12" r="7.7" />
      <path class="seal-sign" d={SIGNS[kind]} />
    </svg>
  );
}
