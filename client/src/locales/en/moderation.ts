import { defineText } from "../../i18n/text";

export const t = defineText("moderation", {
  mute: "Mute",
  muteWhy: "No chat, reactions or change of name, at any table.",
  ban: "Ban",
  banWhy:
    "They can only watch, they go out of any tournament, and their chat is deleted. Their bets stand, and their chips and history are kept. A locked table stops them coming back as a new guest.",
  name: "Name",
  nameHint: "The old name leaves every screen. Mute them too, or they can change it back.",
  rename: "Rename",
  deleteLine: "Delete this message",
  deleteLineWhy: "It leaves every screen, and cannot be brought back.",
});
