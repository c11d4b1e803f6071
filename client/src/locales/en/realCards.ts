import { defineText } from "../../i18n/text";

/** This file holds what players are told of a table where a person deals real cards. */
export const t = defineText("realCards", {
  byPerson: "Dealt by a person",
  unproved:
    "A person deals real cards here and enters each one. Nothing can be proved of the shuffle, so watch the dealer as you would in a casino. Corrections and voided rounds are in the host's log.",
  scoreboard: "Scoreboard",
  follow: "Scan to follow",
  waiting: "Waiting for the dealer",
  corrected: "A card was corrected",
  lastVoided: "Last round voided",
  voided: "Round voided",
  returned: "Every stake is back.",
  burnUnknown:
    "A person deals here, and burnt cards are not known. They count as unseen, as do the cards of voided rounds.",
});
