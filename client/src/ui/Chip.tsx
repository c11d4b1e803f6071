import { shortChips } from "../i18n/format";
import { CHIP_VALUES, stackOf } from "../state/stakes";
import "./Chip.css";

const COLOURS = 8;
const TALLEST_STACK = 7;

/** `Chip` shows one chip, as wide as `--chip-width`. It is a picture: whatever holds it says the amount. */
export function Chip({ value, face = value }: { value: number; face?: number }) {
  const colour = CHIP_VALUES.findLastIndex((usual) => usual <= value) % COLOURS;
  const label = shortChips(face);
  return (
    <span
      class={`chip chip-${colour}`}
      data-face={label}
      data-long={label.length > 2 || undefined}
      aria-hidden="true"
    />
  );
}

/** `ChipStack` shows a stake as a stack, with its whole amount on the top chip. */
export function ChipStack({ stake }: { stake: number }) {
  const stack = stackOf(stake, TALLEST_STACK);
  return (
    <span class="chip-stack">
      {stack.map((value, height) => (
        <span key={height === stack.length - 1 ? `top ${stake}` : height} style={{ "--height": height }}>
          <Chip value={value} face={stake} />
        </span>
      ))}
    </span>
  );
}
