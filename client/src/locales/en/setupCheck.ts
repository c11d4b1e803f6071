import { defineText } from "../../i18n/text";

export const t = defineText("setupCheck", {
  title: "Set-up check",
  again: "Check again",
  fine: "✓ Fine",
  wrong: "✗ Mend",
  unknown: "? Not yet",
  link_ok: "Links and QR codes lead to {subject}.",
  link_local:
    "The link {subject} works only on this machine. For phones on your Wi-Fi, start the server with --host 0.0.0.0. Behind a proxy or a tunnel, give its address with --public-url.",
  address_ok: "That is the address that you are using.",
  address_differs:
    "You came by {page}, but links lead to {subject}. If your guests come as you did, start the server with --public-url {page}",
  address_unchecked:
    "You are on the server's own machine. Open the console at {subject} to check the way that guests come in.",
  visitors_ok: "The server sees each visitor's own address. Yours is {subject}.",
  proxy_untrusted:
    "Everyone seems to come from your proxy, so they all share one visitor's limits. If {subject} is your proxy, start the server with --trusted-proxy {subject}",
  proxy_hides_visitors:
    "Your proxy hides visitors' addresses, so they all share one visitor's limits. Have it set X-Forwarded-For, and start the server with --trusted-proxy {subject}",
  sockets_trying: "Trying a live connection to a table…",
  sockets_ok: "Live connections reach the tables.",
  sockets_dropped:
    "Live connections do not reach the tables, so nobody can play. Have your proxy pass WebSockets, with their Upgrade, Connection and Host headers.",
  backup_ok: "There is a recent backup in {subject}.",
  backup_coming: "The first backup will be in {subject} shortly.",
  backup_unscheduled:
    "The server knows of no recent backup. To have one made every day, start it with --backup-folder and a folder's name.",
  backup_old:
    "The newest backup in {subject} is overdue. If this stays, look for the cause in the server's log.",
  backup_failed: "The last backup failed: {subject}. Mend that, and the server tries again by itself.",
  disk_ok: "The disk has room ({subject} free).",
  disk_low:
    "The disk is nearly full ({subject} free). Make room: on a full disk the tables wait, though no chip is lost.",
});
