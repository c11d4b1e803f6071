import { defineText } from "../../i18n/text";

export const t = defineText("housePlayers", {
  add: "Add house players",
  sendAway: "Send the house players away",
  why: "House players are bots. They never hold up a deal, and are not in the standings.",
  practice: "Practice tournament",
  practiceWhy: "Ten hands against five house players. Your own chips are not at stake.",
  practise: "Practise",
  play: "Play",
  again: "Practise again",
  fillTo: "Players in all",
  fillHint: "House players, who are bots, take the empty seats. They are ranked like anyone else.",
  fill: "Add",
  allow: "Allow house players and practice tournaments",
});
