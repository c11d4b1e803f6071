import { defineText } from "../../i18n/text";

/** This file holds the server's refusals by code, and what goes with a one-use link. */
export const t = defineText("forms", {
  wrong_login: "That login and password do not match.",
  wrong_password: "That is not your current password.",
  login_taken: "That login is taken. Choose another.",
  invalid_login: "A login has 2 to 64 letters, digits or . _ - + @, and no spaces.",
  link_expired: "That link has been used or has expired.",
  rate_limited: "Too many tries. Wait a minute, then try again.",
  too_many_tokens: "You have as many tokens as one player may. Revoke one first.",
  not_signed_in: "This device has been signed out.",
  not_host: "The console has been closed on this device.",
  chips_in_play: "Someone has more than a whole stack on a table. Try again when that round is over.",
  invalid_screen_code: "Type the 8 letters and digits that the screen shows.",
  no_shoe: "No shoe is in play at this table.",
  unavailable: "The database did not answer. Check whether it worked before you try again.",
  foreign_origin:
    "The request reached the table under another address or port than this page's. Tell the host: a proxy must pass the Host header whole (in nginx: proxy_set_header Host $http_host), or the table must be started with --public-url.",
  reserved_name: "That name would look like the host's. Choose another.",
  nameTooLong: "A name has at most {figure} characters.",
  nameInvisible: "A name needs at least one visible character.",
  nameControl: "A name cannot hold the control character {figure}.",
  nameAccents: "A name cannot pile more than {figure} accents on a letter.",
  nameTag: "A name cannot hold a tag like #1F2C: those tell namesakes apart.",
  serverBack: "The server is back. If that did not go through, try again.",
  link: "One-use link",
  linkUntil: "It works once, until {time}.",
});
