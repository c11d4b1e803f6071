import { defineText } from "../../i18n/text";

export const t = defineText("screen", {
  title: "{table}, big screen",
  screen: "Big screen",
  fullScreen: "Full screen",
  scan: "Scan to play",
  localOnly: "Phones cannot join yet. Start the server with",
  round: "Round {number}",
  cardsLeft: "{count} card left|{count} cards left",
  lastHand: "Last hand",
  seated: "{count} playing",
  limits: "Bets {least} to {most}",
  waiting: "Scan the code to take a seat",
  noPlayers: "Waiting for players",
  stream: "Stream view",
  overlay: "Overlay",
  streamEnded:
    "This link was taken back, or is not whole. The host can make a new one in the console, under Stream links.",
  shuffling: "Shuffling a new shoe",
  betting: "Place your bets",
  dealing: "No more bets",
  squeezing: "Squeeze the cards on your phone",
  paused: "The host has paused this table",
  closed: "This table is closed",
  stalled: "Waiting for the server. Every bet stands",
  lost: "Reconnecting…",
  seconds: "{count} second left|{count} seconds left",
  more: "and {count} more",
  sideBets: "Side bets",
  shutOut:
    "If this table is private or has a new code, the host can let this screen in from the console: Manage, then Pair a big screen, with this code.",
});
