import { defineText } from "../../i18n/text";

export const t = defineText("clubSettings", {
  announcement: "Announcement",
  announcementLabel: "A line for every table",
  announcementHint: "It stays up at the tables, on the big screens and in the lobby until you take it down.",
  announce: "Announce",
  takeDown: "Take it down",
  club: "The club",
  name: "The club's name",
  nameHint: "Shown at the top of the pages and on the big screens.",
  stack: "Starting stack",
  stackHint: "A new guest's chips, and the size of a fresh stack. Nobody's balance changes.",
  fresh: "Fresh stacks for each player in an evening",
  freshHint: "0 turns them off. Leave it empty for no limit.",
  chat: "Names and chat",
  words: "Blocked words",
  wordsHint:
    "One on each line. Case, accents, spacing and look-alike letters are seen through. Only whole words count: write rat* to block rats too, or *rat* to block it inside any word.",
  noLinks: "No links in chat",
  slow: "Slow mode: seconds between a player's lines",
  slowHint: "0 turns it off.",
  saved: "Saved.",
});
