import { defineText } from "../../i18n/text";

export const t = defineText("evenings", {
  title: "Past evenings",
  empty: "Each evening that you play in is kept here once the host starts the next.",
  older: "Show earlier evenings",
  players: "Since {time} · {count} {count|player|players}",
  you: "Your place: {rank}",
});
