import { defineText } from "../../i18n/text";

export const t = defineText("learn", {
  title: "Learn baccarat",
  steps: "Steps",
  step: "Step {number}: {title}",
  back: "Back",
  next: "Next",
  autoplay: "Autoplay",
  play: "Take a seat",
  keys: "← and → move between steps. Space starts and stops autoplay.",
  realHand: "Hand {number} of a real {decks}-deck shoe, after a burn of {burned} cards",

  dealTitle: "Two hands, four cards",
  dealText:
    "You hold no cards and make no choices. Two hands, called Player and Banker, are dealt by fixed rules, and you bet on which ends nearer to nine.",
  dealMore: "The cards go out in turn, Player first.",
  dealing: "The dealer draws from the shoe…",
  dealtTo: "{card} to {hand}",

  countTitle: "Only the last digit counts",
  countText: "Add up the cards and drop the tens. No hand can go bust, and suits do not matter.",
  values: "What each card counts",
  sum: "{hand}: {sum}",
  sumOverTen: "{hand}: {sum}, which counts {total}",

  naturalTitle: "A natural ends it",
  naturalText:
    "Two cards that make {naturals} are a natural. When either hand has one, nobody draws and the higher total wins at once.",

  playerTitle: "Player goes first",
  playerText:
    "Back to our hand, which has no natural. Player takes one more card on {draws}, and stands on {stands}. A third card lies crosswise.",

  stoodTitle: "If Player stands",
  stoodText:
    "In this hand Player stands. Banker's rule is then just as short: draw on {draws}, stand on {stands}.",

  chartTitle: "If Player draws",
  chartText: "Banker goes by its own total and the card that Player drew. The table explains every draw.",

  payTitle: "Three bets",
  payCaption: "What {stake} chips win or lose",
  ifWins: "{hand} wins",
  ifTie: "A tie",
  payPush: "A tie hands back the stakes on Player and Banker.",
  payCommission:
    "Banker acts last, so it wins more often: {banker} of hands to Player's {player}. Paid in full, it would beat the house by {ahead}. That is why its wins pay {commission} commission.",
  payTie:
    "Tie pays {pays} to 1, and costs far more than the others. A table that pays {better} to 1 cuts its house edge from {edge} to {betterEdge}.",
  edge: "House edge",
  edgeIs: "The house edge is what a bet loses on average, as a share of its stake.",

  toLab: "Try a betting system",
  runTitle: "The long run",
  runText:
    "Anything can happen in one shoe. Over {shoes} {shoes|shoe|shoes}, {hands} hands in all, each result settles on its exact odds.",
  runWarning:
    "These odds hold for standard punto banco only. No betting system, streak or scoreboard can move them: a system changes the stakes, never what each chip loses on average.",
  plot: "The share of hands won by Banker, Player and Tie as more are dealt, closing in on the exact odds",
  plotKey: "Solid: share of hands so far. Dashed: exact odds.",
  handsDealt: "Hands dealt",
  result: "Result",
  simulated: "Simulated",
  exact: "Exact",
  gap: "Gap",
  allowed: "3 standard errors",
  points: "Gaps are in percentage points. Chance alone seldom makes one larger than three standard errors.",
  method: "How this was worked out",
  methodRun:
    "Each {decks}-deck shoe is shuffled, burned and dealt to a cut card {cut} cards from its end, by the rules that deal at the table. That makes {each} hands a shoe.",
  methodExact:
    "The exact odds count every ordered draw of six cards from a fresh shoe. A standard error is √(p(1 − p) ÷ hands), where p is the exact chance.",
  methodRepeat: "To repeat both:",
});
