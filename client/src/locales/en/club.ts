import { defineText } from "../../i18n/text";

export const t = defineText("club", {
  moderate: "Moderate",
  moderateName: "Moderate {name}",
  announcement: "From the host:",
  recovered: "A link to your account was made",
  noFreshStacks: "The host allows no more fresh stacks this evening",
});
