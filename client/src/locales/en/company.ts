import { defineText } from "../../i18n/text";

export const t = defineText("company", {
  you: "You",
  biggestWins: "Biggest wins",
  winners: "{count} winner · {total}|{count} winners · {total}",
  totalBet: "Your bet",
  replay: "Replay",
  houseEdges: "House edges",
  statistics: "My statistics",
  colourWhy: "The others see your chips in this colour.",
  colours: "Red,Orange,Yellow,Lime,Green,Teal,Blue,Indigo,Violet,Pink,Brown,Grey",
});
