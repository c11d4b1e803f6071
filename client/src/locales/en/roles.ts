import { defineText } from "../../i18n/text";

export const t = defineText("roles", {
  moderator: "Moderators",
  moderatorWhy:
    "A moderator can mute, ban and rename players and delete chat, and nothing else. Each gets a link of their own.",
  moderatorWarning: "Whoever opens it first is a moderator until you take it back.",
  dealer: "Dealers",
  dealerWhy: "A dealer enters this table's cards, and can do nothing else.",
  dealerWarning: "Whoever opens it first deals here until you take it back.",
  stream: "Stream links",
  streamWhy:
    "The big screen with no code or QR code, and an overlay for OBS. A stream's link only watches, and keeps working after a new code.",
  tournamentStreamWhy:
    "The big screen with no code or QR code, and an overlay for OBS. The link only watches. It follows every stage, and goes on when you run the tournament again.",
  streamWarning: "It works until you take it back. Copy it now: it is not shown again.",
  overlay: "Overlay for OBS",
  overlayHint: "Add it as a Browser source, 1920 by 1080. Its background is transparent.",
  name: "Who or what is it for?",
  nameHint: "Only you see this.",
  unnamed: "No name",
  make: "Make a link",
  made: "Made {time}",
  waiting: "Not opened yet. It works until {time}.",
  revoke: "Take back",
  revokeName: "Take back: {name}",
  revokeWhy: "The link of {name} stops working at once, wherever it is open.",
  title: "Moderate",
  invited: "The host has asked you to moderate. This link works once, on the device that you will use.",
  accept: "Moderate on this device",
  shut: "This page is for moderators. Ask the host for a link.",
  how: "At any table, tap Moderate on a line of chat or beside a name. What you do appears in the public log.",
  dealYourself: "Open the pad on this device",
});
