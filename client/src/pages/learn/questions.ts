import { chips } from "../../i18n/format";
import { callSentence, resultSentence } from "../../i18n/wording";
import { t } from "../../locales/en/drill";
import { t as game } from "../../locales/en/game";
import type { DrillDeal, SpotSheet } from "../../protocol/learn";
import type { Call } from "../../protocol/rules";
import { OPENING_CARDS } from "./Scene";
import { paySentence } from "./wording";

export interface Question {
  kind: "ruling" | "winner" | "payout";
  prompt: string;
  choices: { label: string; right: boolean; class?: string }[];
  why: string;
  /** `dealt` is how many cards are on the table while the question is asked. */
  dealt: number;
  call?: Call;
}

function payoutReason({ bet, net }: DrillDeal, spots: readonly SpotSheet[]): string {
  const spot = game(bet.spot);
  const usual = spots.find((sheet) => sheet.spot === bet.spot)?.pays[0];
  if (net > 0 && usual) return t("paid", { spot, pays: paySentence(usual), amount: chips(net) });
  return t(net < 0 ? "lost" : "returned", { spot });
}

/** `questionsOf` returns what a dealer calls in one deal, in order. */
export function questionsOf(deal: DrillDeal, spots: readonly SpotSheet[]): Question[] {
  const rulings = deal.rulings.map(
    ({ hand, draws, because }, place): Question => ({
      kind: "ruling",
      prompt: t("askRuling", { hand: game(hand) }),
      choices: [
        { label: t("draw"), right: draws },
        { label: t("stand"), right: !draws },
      ],
      why:
        because.action === "natural"
          ? t("nobodyDraws", { natural: callSentence(because) })
          : callSentence(because),
      dealt: OPENING_CARDS + deal.rulings.slice(0, place).filter((earlier) => earlier.draws).length,
      call: because,
    }),
  );
  return [
    ...rulings,
    {
      kind: "winner",
      prompt: t("askWinner"),
      choices: (["player", "tie", "banker"] as const).map((winner) => ({
        label: game(winner),
        right: winner === deal.winner,
        class: `fill-${winner}`,
      })),
      why: resultSentence(deal),
      dealt: deal.cards.length,
    },
    {
      kind: "payout",
      prompt: t("askPayout", { stake: chips(deal.bet.stake), spot: game(deal.bet.spot) }),
      choices: deal.net_choices.map((net) => ({
        label: net > 0 ? t("pay", { amount: chips(net) }) : t(net < 0 ? "take" : "giveBack"),
        right: net === deal.net,
      })),
      why: payoutReason(deal, spots),
      dealt: deal.cards.length,
    },
  ];
}
