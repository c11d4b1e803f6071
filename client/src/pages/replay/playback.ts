import { useLayoutEffect, useState } from "preact/hooks";
import type { RoundDetail } from "../../protocol/api";

const CARD_MS = 700;
const RULING_MS = 1900;
const RESULT_MS = 2600;

/** `RESULT` stands for a round's last step, before it is known how many cards the round has. */
const RESULT = 7;

/** Step 0 is the bets, each further step is a card, and the last is the result. */
export interface Playback {
  dealt: number;
  settled: boolean;
  playing: boolean;
  toggle: () => void;
  back?: () => void;
  forward?: () => void;
  /** `startRound` plays a chosen round from its bets, or shows its result if the replay is paused. */
  startRound: () => void;
  showResult: () => void;
}

interface Neighbours {
  /** `before` and `after` are given where stepping and playing run on into the rounds on either side. */
  before?: () => void;
  after?: () => void;
  /** `again` is given where Play, at the very end, goes back further than this round's start. */
  again?: () => void;
}

export function usePlayback(round: RoundDetail | undefined, { before, after, again }: Neighbours): Playback {
  const [still] = useState(() => matchMedia("(prefers-reduced-motion: reduce)").matches);
  const [step, setStep] = useState(still ? RESULT : 0);
  const [wanted, setWanted] = useState(!still);
  const cards = round?.cards.length ?? 0;
  const dealt = Math.min(step, cards);
  const settled = round ? step > cards : step === RESULT;
  const ended = settled && !after;
  const playing = wanted && !ended;

  const advance = () => {
    setStep(settled ? 0 : step + 1);
    if (settled) after?.();
  };
  const retreat = () => {
    setStep(step === 0 ? RESULT : Math.min(step - 1, cards));
    if (step === 0) before?.();
  };
  const byHand = (move: () => void) => () => {
    setWanted(false);
    if (round) move();
  };
  const toggle = () => {
    setWanted(!playing);
    if (!ended) return;
    setStep(0);
    again?.();
  };

  useLayoutEffect(() => {
    if (!playing || !round) return;
    const ruled = round.cards[dealt - 1]?.calls.length;
    const timer = setTimeout(advance, settled ? RESULT_MS : ruled ? RULING_MS : CARD_MS);
    return () => clearTimeout(timer);
  }, [playing, round?.id, step]);

  return {
    dealt,
    settled,
    playing,
    toggle,
    back: step > 0 || before ? byHand(retreat) : undefined,
    forward: ended ? undefined : byHand(advance),
    startRound: () => setStep(wanted ? 0 : RESULT),
    showResult: () => {
      setWanted(false);
      setStep(RESULT);
    },
  };
}
