import { defineText } from "../../i18n/text";

export const t = defineText("podium", {
  evening: "The evening's winners",
  thanks: "Thank you for playing",
  noPodium: "The evening is over. No bets were settled.",
  more: "and {count} more",
  tied: "{count} tied",
  rounds: "{count} round|{count} rounds",
  youWon: "You won! First of {of}",
  yourPlace: "Your place: {rank} of {of}",
  download: "Download the standings (CSV)",
});
