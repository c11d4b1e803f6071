import { defineText } from "../../i18n/text";

export const t = defineText("statistics", {
  empty: "Your statistics begin with your first bet.",
  rounds: "Rounds",
  staked: "Staked",
  net: "Result",
  expected: "Predicted",
  commission: "Commission paid",
  balance: "Balance",
  balanceTitle: "Balance over time",
  balanceWhy:
    "Your own chips after each round. Fresh stacks and grants move this line too. Tournaments do not.",
  afterRound: "After your round {number}",
  atTheStart: "At the start",
  roundCount: "{count} round|{count} rounds",
  luck: "Luck",
  luckWhy:
    "Luck is your result less the one that the house edge predicts for the same bets. It says nothing about the next round.",
  bySpot: "Results by spot",
  spot: "Spot",
  record: "{won} won · {lost} lost",
  pushed: "{pushed} pushed",
  runs: "Runs",
  bestRun: "Best run",
  worstRun: "Worst run",
  winsInARow: "Most wins in a row",
  lossesInARow: "Most losses in a row",
});
