import { defineText } from "../../i18n/text";

export const t = defineText("invite", {
  invite: "Invite",
  qr: "QR code for {url}",
  scan: "Scan with a phone's camera, or send a link.",
  link: "Link",
  shortLink: "Short link",
  code: "Code",
  copy: "Copy",
  copyWhat: "Copy: {what}",
  copied: "Copied",
  copyByHand: "This browser would not copy it. It is selected, so copy it from there.",
  localOnly: "Only this computer can open this link.",
  openUp: "To let in phones on the same Wi-Fi, start the server again with:",
  tournamentScreen: "Show this tournament on a big screen",
  screen: "Show this table on a big screen",
});
