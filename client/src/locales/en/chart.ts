import { defineText } from "../../i18n/text";

export const t = defineText("chart", {
  title: "Who draws a third card",
  playerTotal: "Player's total",
  bankerTotal: "Banker's total",
  bankerAfterStand: "Banker's total, when Player has stood",
  eitherTotal: "Either hand's first two cards",
  bankerChart: "When Banker draws",
  third: "Player's third card",
  none: "None",
  draw: "Draws",
  stand: "Stands",
  natural: "Natural",
  playOn: "Play goes on",
  drawMark: "D",
  standMark: "S",
  span: "{first} to {last}",
  either: "{first} or {last}",
  choose: "Choose",
  pick: "Pick a cell, or a total and a card.",
  noSuchCell: "This link names no cell of the chart. Pick one below.",
  naturalFirst: "A natural ({naturals} on two cards) ends the round before anyone draws.",
  valueNotTotal:
    "The columns are the value of Player's third card, not Player's total. Tens and pictures are 0.",
  toLesson: "Learn the game",
  toDrill: "Try the dealer's drill",
  toChart: "Explore the chart",
});
