import { defineText } from "../../i18n/text";

export const t = defineText("witnessSheet", {
  how: "Every card in the shoe is sealed before anyone bets. Your browser checks each one as it is dealt, and your own payouts too. When the shoe ends, it audits the whole of it.",
  cards:
    "{count} card of this shoe checked against its seal.|{count} cards of this shoe checked against their seals.",
  unchecked: "A card of this round came without what is needed to check it. The audit will check it.",
  failed: "This shoe has failed a check.",
  accepted: "Your own seed is in this shoe's shuffle.",
  pledged: "Your browser pledged a seed for this shoe, and the server has not yet confirmed that it has it.",
  left_out: "This shoe had no room for your pledge, so your seed is not in it.",
  late: "Your pledge came after the pledges had closed, so your seed is not in this shoe.",
  elsewhere: "Your account had already pledged on another device, so this browser has no seed in this shoe.",
  refused: "The server turned your pledge down, so your seed is not in this shoe.",
  none: "This browser has no seed in this shoe. It adds one to each shuffle that you are seated for.",
  unstored:
    "This browser's storage is blocked or full. It still checks the cards, but it adds no seed, and forgets what it saw when the page closes.",
  phrase: "Lucky phrase",
  phraseHint:
    "Optional. It is stirred into your seed for each new shoe, and never leaves this device. It does not change the odds.",
  thisShoe: "This shoe",
  lastShoe: "Audit of the last shoe",
});
