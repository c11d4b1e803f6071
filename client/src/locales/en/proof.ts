import { defineText } from "../../i18n/text";

export const t = defineText("proof", {
  how: "This shoe has no order, so there is nothing to peek at. Once bets are locked, each bettor's device hands in a secret random number, its seed. All the seeds together draw the cards.",
  roundIs: "Round {number}: {standing}",
  proved: "Proved",
  missing: "Not proved",
  unseeded: "Not proved",
  crowd: "Drawn by other players",
  watched: "Not your round",
  pending: "Not checked yet",
  provedWhy:
    "Nobody knew or chose these cards while bets were open, not even the host: your own device helped to draw them. The shoe's audit then confirms that no bet was added afterwards.",
  missingWhy:
    "Your device helped to draw these cards, but {count} other {count|seed|seeds} never arrived, so the house could have picked among {deals} deals. A phone that loses its network causes this too.",
  unseededWhy: "Without your seed, the house could have known or chosen these cards.",
  crowdWhy:
    "Other players' seeds drew the cards. The proof is theirs, so this device cannot rule out that the house knew or chose them.",
  watchedWhy:
    "This device had no bet or seed in it. The cards follow from the seeds, and no more is proved to you.",
  pendingWhy:
    "Your device sent its seed, and has not yet been shown the draw. The shoe's audit will check it.",
  why_left_out: "The table took as many seeds as it has room for, and yours was not among them.",
  why_late: "Your device's offer of a seed came after the bets had closed.",
  why_elsewhere: "Your account's seed came from another device, and only that one has the proof.",
  why_refused: "The server turned down your device's seed.",
  why_away:
    "This page was out of view or offline when bets closed, or your bet came in the last moment, so it added no seed.",
  why_lost: "Your device promised a seed, and it did not reach the draw.",
  why_barred:
    "Your seed went missing twice in this shoe, so the table takes no more from you until the next.",
  seeders: "Drawn with the seeds of {names}.",
  seedersAndMore: "Drawn with the seeds of {names} and {count} more.",
  noSeeders: "No player's seed was in this draw.",
  among: ", ",
  unchecked: "This page could not check the round. Reload it to try again.",
  limits: "What is never proved",
  limitRefuse:
    "A house can refuse a seed, stall a round or restore a backup, and a player can hold a seed back. Each leaves a trace, and none is prevented. Rounds that are not proved can shape the cards that are left.",
  limitPage: "The house serves this page, and a doctored page could give its seed away early.",
  limitBets: "It hides cards, not bets: the host can read every bet, a secret one too.",
  phraseHint:
    "Optional. It is stirred into your seed for each round, and never leaves this device. It does not change the odds.",
  counts: "What each round proved to this device",
  count_proved: "Proved: nobody knew or chose the cards while bets were open",
  count_missing: "Not proved: your seed was in, and another was missing",
  count_unseeded: "Not proved: you bet, and your seed was not in",
  count_crowd: "Drawn by other players: you bet, and the table had no room for your seed",
  count_pending: "Not checked yet: your seed was sent, and the draw was not shown",
  count_watched: "No bet or seed from this device",
  countsWhy:
    "A round that is not proved now and then is ordinary. Many of them, or mostly those with your large bets, are worth asking the host about.",
  replayTitle: "Who drew these cards",
  replayMissing: "{count} promised {count|seed|seeds} never arrived.",
});
