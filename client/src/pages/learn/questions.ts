import { chips } from "../../i18n/format";
import { callSentence, resultSentence, variantName } from "../../i18n/wording";
import { t } from "../../locales/en/drill";
import { t as game } from "../../locales/en/game";
import type { DrillDeal } from "../../protocol/learn";
import type { Call } from "../../protocol/rules";
import type { Mode } from "./drillProgress";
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

function payoutReason({ bet, net, pays }: DrillDeal): string {
  const spot = game(bet.spot);
  if (!pays) return t("lost", { spot });
  if (pays.case === "tie") return t("returned", { spot });
  if (!net) return t("pushed", { spot, pays: paySentence(pays) });
  return t(pays.case === "win" ? "paid" : "paidInCase", {
    spot,
    pays: paySentence(pays),
    amount: chips(net),
  });
}

/** `questionsOf` returns what a dealer calls in one deal, in order. Two of the modes ask for one call only. */
export function questionsOf(deal: DrillDeal, mode: Mode): Question[] {
  const all = allQuestions(deal);
  return mode === "shoe" ? all : mode === "hard" ? all.slice(1, 2) : all.slice(-1);
}

function allQuestions(deal: DrillDeal): Question[] {
  const bet = { stake: chips(deal.bet.stake), spot: game(deal.bet.spot) };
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
      prompt:
        deal.variant === "classic"
          ? t("askPayout", bet)
          : t("askVariantPayout", { ...bet, variant: variantName(deal.variant) }),
      choices: deal.net_choices.map((net) => ({
        label: net > 0 ? t("pay", { amount: chips(net) }) : t(net < 0 ? "take" : "giveBack"),
        right: net === deal.net,
      })),
      why: payoutReason(deal),
      dealt: deal.cards.length,
    },
  ];
}
