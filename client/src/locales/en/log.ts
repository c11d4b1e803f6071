import { defineText } from "../../i18n/text";

export const t = defineText("log", {
  lead: "Everything that the host and moderators do is written here, and the console cannot change or remove a line. Where the server deals, no control shows or changes a card, or cancels a round. Chips from the host never count as winnings.",
  privately:
    "What is done at a table after it is made private appears only for those who have its link or have bet at it.",
  empty: "The host has done nothing yet.",
  older: "Show older lines",
  audit: "Audit this shoe",
});
