import { chips } from "../../i18n/format";
import { callSentence, cardName, joinSentences, resultSentence, spotName } from "../../i18n/wording";
import { t } from "../../locales/en/replay";
import type { RoundBet, RoundDetail } from "../../protocol/api";
import type { Result } from "../../protocol/parts";
import type { Spot } from "../../protocol/rules";
import { ChipStack } from "../../ui/Chip";
import { Hands } from "../../ui/Hands";
import type { Playback } from "./playback";
import "../learn/felt.css";
import "./Felt.css";

const MAIN_ROW: readonly Spot[] = ["player", "tie", "banker"];

function outcomeOf(spot: Spot, bets: readonly RoundBet[], round: RoundDetail) {
  const [bet] = bets;
  if (!bet) return spot === round.winner ? "won" : undefined;
  return bet.returned > bet.stake ? "won" : bet.returned < bet.stake ? "lost" : undefined;
}

/** `Pile` shows everyone's chips on one spot: as staked, and then as paid. */
function Pile({ spot, round, settled }: { spot: Spot; round?: RoundDetail; settled: boolean }) {
  const bets = round?.bets.filter((bet) => bet.spot === spot) ?? [];
  const amount = bets.reduce((sum, bet) => sum + (settled && bet.returned ? bet.returned : bet.stake), 0);
  return (
    <li data-spot={spot} data-outcome={settled && round ? outcomeOf(spot, bets, round) : undefined}>
      <span>{spotName(spot)}</span>
      {amount > 0 && <ChipStack stake={amount} />}
      {amount > 0 && <span class="spoken">{chips(amount)}</span>}
    </li>
  );
}

function commentary(round: RoundDetail, dealt: number): string {
  const last = round.cards[dealt - 1];
  if (!last) return joinSentences([t("betsClosed"), round.last_hand ? t("lastHand") : ""]);
  if (last.calls.length) return joinSentences(last.calls.map(callSentence));
  return t("dealt", { hand: spotName(last.hand), card: cardName(last.card) });
}

interface Props {
  round?: RoundDetail;
  /** `result` is the round's result, which the shoe knows before the round has loaded. */
  result?: Result;
  playback: Playback;
}

export function Felt({ round, result, playback: { dealt, settled } }: Props) {
  const outcome = settled && (round ?? result);
  const staked = new Set(round?.bets.map(({ spot }) => spot));
  const sideSpots = round?.rules.side_bets.filter((spot) => staked.has(spot)) ?? [];
  const piles = (spots: readonly Spot[]) =>
    spots.map((spot) => <Pile key={spot} spot={spot} round={round} settled={settled} />);
  return (
    <div class="felt replay-felt">
      <Hands
        key={round?.id}
        cards={round?.cards.slice(0, dealt) ?? []}
        winner={settled ? round?.winner : null}
      />
      <p class="replay-says" role="status">
        {outcome ? <strong>{resultSentence(outcome)}</strong> : round && commentary(round, dealt)}
      </p>
      <ul class="replay-piles">{piles(MAIN_ROW)}</ul>
      {sideSpots.length > 0 && <ul class="replay-piles replay-side-piles">{piles(sideSpots)}</ul>}
    </div>
  );
}
