import { useRef, useState } from "preact/hooks";
import { spotName } from "../../i18n/wording";
import { t } from "../../locales/en/table";
import type { DealtCard } from "../../protocol/parts";
import type { TableStore } from "../../state/store";
import { Card, CardFace } from "../../ui/Card";
import "./Squeeze.css";

const TAP_PIXELS = 6;
/** `TURNS_AT` is how much of the card must be folded back for it to turn when it is let go. */
const TURNS_AT = 0.5;
const MOST_FOLDED = 0.8;

interface Fold {
  edge: "top" | "right" | "bottom" | "left";
  share: number;
}

/** `foldFrom` returns the fold that a drag makes. The edge that was first lifted stays the one in hand. */
function foldFrom(x: number, y: number, card: HTMLElement, held: Fold | null): Fold {
  const edge =
    held?.edge ?? (Math.abs(x) > Math.abs(y) ? (x > 0 ? "left" : "right") : y > 0 ? "top" : "bottom");
  const [across, along] = [x / card.offsetWidth, y / card.offsetHeight];
  const travel = { left: across, right: -across, top: along, bottom: -along }[edge];
  return { edge, share: Math.min(MOST_FOLDED, Math.max(0, travel / 2)) };
}

/** A turned card is no longer a button, so the keyboard goes on to the next one, or back to the bets. */
function passFocus(turned: HTMLElement): void {
  [...document.querySelectorAll<HTMLElement>(".squeeze, .spots")].find((next) => next !== turned)?.focus();
}

/** `Squeeze` shows a face-down card that a finger folds back from any edge, and that a tap or a key turns. */
export function Squeeze({ store, dealt }: { store: TableStore; dealt: DealtCard }) {
  const [fold, setFold] = useState<Fold | null>(null);
  const grip = useRef<{ x: number; y: number; fold: Fold | null } | null>(null);
  const dragged = useRef(false);
  const sideways = dealt.index > 3;

  const take = (event: PointerEvent) => {
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    grip.current = { x: event.clientX, y: event.clientY, fold: null };
    dragged.current = false;
  };
  const drag = (event: PointerEvent) => {
    const held = grip.current;
    if (!held) return;
    const [x, y] = [event.clientX - held.x, event.clientY - held.y];
    if (!held.fold && Math.hypot(x, y) < TAP_PIXELS) return;
    dragged.current = true;
    held.fold = foldFrom(sideways ? y : x, sideways ? -x : y, event.currentTarget as HTMLElement, held.fold);
    setFold(held.fold);
  };
  const release = () => {
    if ((grip.current?.fold?.share ?? 0) >= TURNS_AT) store.turn(dealt.index);
    grip.current = null;
    setFold(null);
  };
  const press = (event: MouseEvent) => {
    const byKey = event.detail === 0;
    if (byKey) passFocus(event.currentTarget as HTMLElement);
    if (byKey || !dragged.current) store.turn(dealt.index);
  };

  const face = fold && store.received.peek()?.cards.find(({ index }) => index === dealt.index)?.card;
  return (
    <button
      type="button"
      class="squeeze"
      aria-label={t("turnCard", { hand: spotName(dealt.hand) })}
      data-edge={fold?.edge}
      style={{ "--folded": fold?.share ?? 0 }}
      onPointerDown={take}
      onPointerMove={drag}
      onPointerUp={release}
      onPointerCancel={release}
      onClick={press}
    >
      <span class="squeeze-sheet">
        <Card />
        {face && (
          <span class="squeeze-flap">
            <CardFace card={face} corners={false} />
          </span>
        )}
      </span>
    </button>
  );
}
