import { defineText } from "../../i18n/text";

/** This file holds the audit pages and the one-file verifier. */
export const t = defineText("audit", {
  shoeTitle: "Shoe {number}",
  shoeLoading: "Shoe audit",
  fileTitle: "Audit a shoe",
  verifierTitle: "Baccarat shoe verifier",
  fileLead:
    "When a shoe ends, the table publishes a signed file with its seeds, cards and payouts. This page deals the whole shoe again from the seeds and compares. The file never leaves this device.",
  verifierLead:
    "This is one file, and it uses no network. Keep it, and check any shoe without trusting a page that the house serves.",
  drop: "Drop an audit file or an evidence file here",
  choose: "Choose a file",
  another: "Check another file",
  whereFiles: "Each finished shoe's page has its file: open a table's history, then a shoe.",
  downloading: "Downloading the audit file…",
  reading: "Reading the file…",
  checking: "Dealing the shoe again…",
  couldNotRun: "The file could not be loaded, so nothing was checked.",
  large: "This shoe's audit file is {size}. It is checked on this device.",
  start: "Download and audit",

  live: "This shoe is still in play",
  liveWhy:
    "Its seed stays secret until it ends. Then the audit runs here by itself. Players who do not want to wait can ask for a new shoe at the table.",
  liveRounds: "{count} round so far.|{count} rounds so far.",
  liveSeen: "This browser has seen {count} of its rounds, and will hold the file against them.",
  commitment: "The server's commitment",
  toTable: "Go to the table",
  replay: "Replay the shoe",
  history: "The table's history",

  pass: "This shoe checks out",
  passWhy:
    "This device dealt the shoe again from its seeds. Every card and every payout in the file is right.",
  passWithCaution: "The file checks out, with a warning",
  fail: "This shoe fails its audit",
  failWhy:
    "Something in it is not what the seeds, the rules or this browser's own notes say. Keep the evidence.",
  rounds: "round|rounds",
  bets: "bet|bets",
  seeds: "player's seed|players' seeds",
  problems: "What is wrong",
  warnings: "Worth knowing",

  proved: "What this proves",
  notProved: "What it does not prove",
  provedFile: "The cards follow from the seeds, and every payout follows from the cards.",
  provedSeen:
    "No card changed after this browser first saw a seal. It watched {count} round.|No card changed after this browser first saw a seal. It watched {count} rounds.",
  provedSeal: "No card changed after this browser saw the shoe's seal.",
  provedPaid:
    "Your bets in {count} {count|round|rounds} are in the file, with the payouts that the cards give.",
  provedUnsteered:
    "Nobody steered the order, not even the house: your own seed is in the shuffle, and so is every other that was pledged.",
  provedBlind:
    "In {count} {count|round|rounds}, nobody knew or chose the cards while bets were open, and no bet was added afterwards.",
  provedBlindSeen: "The file agrees with what this browser saw of {count} {count|round|rounds}.",
  openBlind:
    "That nobody knew or chose the cards of {count} {count|round|rounds}. That takes this device's own seed, with none missing. Such rounds can also shape the cards that are left.",
  openUnseen: "That these are the cards which were shown at the table. This browser did not see them dealt.",
  openCredited:
    "That the payout of {count} {count|round|rounds} reached your balance. The file holds no balances, and this browser did not see yours just before and after.",
  openSteered: "That nobody steered the order. {why}",
  why_none: "Only a browser whose own seed is in the shuffle can know that.",
  why_left_out: "The shoe had no room for your pledge, so your seed is not in it.",
  why_late: "Your pledge did not arrive before the pledges closed, so your seed is not in the shuffle.",
  why_elsewhere: "Your account had already pledged on another device, and only that one can know.",
  why_refused: "The server turned your pledge down, so your seed is not in the shuffle.",
  why_missing: "Your seed was pledged, but is not in the shuffle.",
  why_restored: "The host restored a backup that does not hold your seed.",
  why_withheld: "A pledged seed is missing, and whoever held it back could choose between shuffles.",
  why_reshuffled: "The host restored a backup that does not hold every seed.",
  openSecrecy:
    "That the order was kept secret. Whoever can read the server knows it, and could tell a friend, refuse a bet or end the shoe early.",
  openPage:
    "That this page is honest, since the house serves it. The verifier below works without the house.",
  openKey: "Who signed the file, unless you already know the fingerprint of their key.",

  how: "How this works",
  howCommit: "The house goes first.",
  howCommitWhy:
    "It picks a secret number, its seed, and publishes a commitment: a fingerprint that no other seed would fit.",
  howSeeds: "Players add their own.",
  howSeedsWhy:
    "Each browser pledges a seed in the same way, and then hands it in. All the seeds together decide the shuffle.",
  howSeal: "The cards are sealed.",
  howSealWhy:
    "A seal is a fingerprint of the cards to come. It gives none away, and breaks if one is changed.",
  howReveal: "The secret comes out.",
  howRevealWhy:
    "When the shoe ends, the house shows its seed. Now anyone can shuffle and deal again, and compare.",

  blindHowCommit: "The house goes first.",
  blindHowCommitWhy:
    "It picks a secret number, its seed, and publishes a commitment: a fingerprint that no other seed would fit. The cards have no order.",
  blindHowSeeds: "Bettors promise their own.",
  blindHowSeedsWhy:
    "In each round, a browser with a bet pledges a new seed in the same way, and keeps it secret.",
  blindHowSeal: "Bets lock, then cards are drawn.",
  blindHowSealWhy:
    "Only then do the browsers hand their seeds in. All the seeds together draw from the cards that are left.",
  blindHowReveal: "The secret comes out.",
  blindHowRevealWhy:
    "When the shoe ends, the house shows its seed. Anyone can then draw every round again, and compare.",
  checks: "Each check",
  check_form: "The file is well formed, and its rules are allowed",
  check_commitment: "The server's seed is the one that it committed to",
  check_seeds: "Each player's seed matches a pledge",
  check_shuffle: "The seeds give the shuffle that was sealed",
  check_blindSeeds: "Each round's seeds are those pledged before its lock",
  check_blindShuffle: "The server's seed gives each round's seal",
  check_blindCards: "Every round has the cards that its seeds draw, and the right winner",
  check_blindPayouts: "The bets are those that were locked, and every payout is right",
  check_burn: "The right cards were burned",
  check_cards: "Every round has the next cards, and the right winner",
  check_payouts: "Every payout and commission is right",
  check_ending: "The shoe stopped where the file says",
  check_signature: "The signature fits the file",
  check_witness: "It agrees with what this browser saw",
  passed: "Passed",
  failedCount: "{count} problem|{count} problems",
  notRun: "Not checked",
  notSeen: "Not witnessed",

  missing: "A field is missing.",
  not_text: "This must be text, and not empty.",
  not_count: "This must be a whole number from 1.",
  not_amount: "This must be a whole number from 0.",
  not_stake: "A stake must be whole chips, and at least one.",
  not_hex: "This must be 64 lowercase hex characters.",
  not_signature: "This must be 128 lowercase hex characters.",
  not_card: "This is not a card.",
  not_list: "This must be a list.",
  not_object: "This must be an object.",
  not_range: "This is outside the range that the rules allow.",
  not_allowed: "This value is not allowed here.",
  not_integer: "Numbers must be whole, and below 2^53.",
  not_ascending: "The list is out of order.",
  repeated: "This is listed twice.",
  wrong_commitment: "The server's seed and its commitment do not match.",
  unpledged_seed: "A seed matches no pledge.",
  wrong_shuffle: "The seeds do not give the shoe that was sealed.",
  wrong_burn: "These are not the cards that the shuffle burns.",
  wrong_round: "This is not the round that the shuffle deals.",
  not_ascii: "A player's id must be ASCII.",
  wrong_seal: "The server's seed does not give this round's seal.",
  wrong_pledges_hash: "These are not the seeds that were pledged when the bets were locked.",
  wrong_bets_hash: "These are not the bets that were locked: one was added, changed or taken out.",
  wrong_pay: "A bet was not paid what the cards say.",
  stopped_early: "The file claims the cut card, but has too few rounds to reach it.",
  past_last_hand: "The file has rounds after the last hand.",
  other_shoe: "This is the file of another shoe.",
  wrong_signature: "The signature does not fit: the file was changed, or signed with another key.",

  early_end: "The shoe ended before the cut card: {why}.",
  ended_closed: "the host ended it, or play at a tournament's table was over",
  ended_requested: "everyone seated asked for a new one",
  ended_idle: "nobody was playing",
  ended_restored: "the host restored a backup",
  seeds_missing:
    "Of {pledges} pledged {pledges|seed|seeds}, {seeds} arrived. A player who leaves during the shuffle causes this.",
  seeds_missing_in_restore:
    "Of {pledges} pledged {pledges|seed|seeds}, the restored backup held {seeds}. A backup that is made during the shuffle causes this.",

  round_seeds_missing:
    "Of {pledges} pledged {pledges|seed|seeds}, {seeds} arrived, so the house could have picked among deals. A phone that loses its network causes this too.",
  round_unseeded: "It had bets but no player's seed, so the house could have known its cards.",
  claims: "What the evidence says",
  claimsWhy:
    "This is the word of the browser that saved the evidence. Nobody signed it, and it cannot be checked here. Other players' evidence can bear it out.",
  unknownFinding: "A finding that this page has no words for.",
  evidenceOnly: "This evidence has no audit file",
  cause_evidence_only:
    "It was saved before the shoe's file was to be had. Once the shoe has ended, its page has the audit.",

  unreadable: "This file cannot be audited",
  cause_empty: "It is empty.",
  cause_too_large: "It is larger than {megabytes} MiB, far more than any shoe's file.",
  cause_too_deep: "It is nested more than {depth} deep, so it is no audit file.",
  cause_too_many_values: "It holds far more values than any shoe's file.",
  cause_not_text: "It is not UTF-8 or UTF-16 text. If it is compressed, unpack it first.",
  cause_not_json: "It is not JSON: the trouble is on line {detail}.",
  cause_cut_short: "It is cut short. Download it again.",
  cause_repeated_key:
    "It has the key “{detail}” twice in one object, so two readers could see two different shoes.",
  cause_other_json: "It is JSON, but not a shoe's audit file.",
  cause_newer_format: "Its format, {detail}, is newer than this verifier. Get a newer one.",

  drawing: "The whole shoe",
  drawingWhy: "All {count} cards, in the order that the seeds give.",
  blindDrawingWhy:
    "The rounds as their seeds draw them, and then the rest of the {count} cards, which never had an order.",
  burn: "Burned",
  burnWhy: "The first card says how many more are burned.",
  cutCard: "Cut card",
  cutWhy: "Last hand next",
  undealt: "Never dealt",
  roundLabel: "Round {number}: {result}.",
  cardList: "{label}: {cards}.",
  roundBet: "You bet",
  roundFailed: "Wrong",

  yourself: "Check it without us",
  key: "The key's fingerprint",
  keyKnown: "This browser has seen the same key at the table.",
  keyOther: "This is not a key that this browser has seen at the table.",
  keyCompare: "Compare it with the fingerprint that the host's server prints when it starts.",
  downloadFile: "Download the audit file",
  downloadVerifier: "Download the verifier",
  verifierWhy:
    "The verifier is one HTML file that works from disk with no network. Best of all, get it from someone other than this house.",
  commandLine: "Or at a command line:",
  realPass: "A person entered these cards",
  realPassWhy: "They follow the drawing rules, and every payout is right. Nothing is proved of the shuffle.",
  realProved:
    "Every round follows the drawing rules, no card comes more often than the decks hold it, and every payout follows from the cards.",
  realOpen:
    "That the shoe was shuffled fairly, or that these are the cards which were dealt. Only those at the table saw that.",
  realLiveWhy: "A person is dealing it. Once they end it, its file is checked here.",
  realDrawingWhy: "All {count} cards of the settled rounds, as the dealer entered them.",
  check_realCards: "Every round follows the drawing rules, with cards that the decks hold",
  wrong_drawing: "The drawing rules give this hand another number of cards.",
  one_too_many: "This card has come more often than the decks hold it.",
  voided:
    "The dealer voided {count} round. The file gives the cards and the reason.|The dealer voided {count} rounds. The file gives the cards and the reasons.",
});
