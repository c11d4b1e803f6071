import { defineText } from "../../i18n/text";

export const t = defineText("standings", {
  standings: "Standings",
  shoe: "This shoe",
  evening: "The evening",
  shoeWhy: "Net result at this table in this shoe, since the evening began.",
  finalWhy: "Final results. The evening ended {time}.",
  eveningWhy: "Net result at every table since {time}.",
  empty: "No bets have been settled yet.",
  you: "you",
  lastAboveCut: "The last place that goes on.",
});
