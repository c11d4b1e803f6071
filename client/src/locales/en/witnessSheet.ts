import { defineText } from "../../i18n/text";

export const t = defineText({
  en: {
    title: "Your browser is a witness",
    how: "Every card in the shoe is sealed before anyone bets. Your browser checks each one as it is dealt, and your own payouts too. When the shoe ends, it audits the whole of it.",
    cards:
      "{count} card of this shoe checked against its seal.|{count} cards of this shoe checked against their seals.",
    unchecked: "A card of this round came without what is needed to check it. The audit will check it.",
    failed: "This shoe has failed a check.",
    accepted: "Your own seed is in this shoe's shuffle.",
    pledged:
      "Your browser pledged a seed for this shoe, and the server has not yet confirmed that it has it.",
    left_out: "This shoe had no room for your pledge, so your seed is not in it.",
    late: "Your pledge came after the pledges had closed, so your seed is not in this shoe.",
    elsewhere:
      "Your account had already pledged on another device, so this browser has no seed in this shoe.",
    refused: "The server turned your pledge down, so your seed is not in this shoe.",
    none: "This browser has no seed in this shoe. It adds one to each shuffle that you are seated for.",
    unstored:
      "This browser's storage is blocked or full. It still checks the cards, but it adds no seed, and forgets what it saw when the page closes.",
    phrase: "Lucky phrase",
    phraseHint:
      "Optional. It is stirred into your seed for each new shoe, and never leaves this device. It does not change the odds.",
    thisShoe: "This shoe",
    lastShoe: "Audit of the last shoe",
  },
  zh: {
    title: "你的浏览器是见证人",
    how: "牌靴里的每张牌都在下注前封存。每发一张牌、每次给你赔付，你的浏览器都会当场核验；一靴结束后，再把整靴核验一遍。",
    cards: "本靴已有 {count} 张牌通过封印核验。",
    unchecked: "本局有一张牌缺少核验所需的信息，整靴核验时会再查。",
    failed: "这靴牌未通过核验。",
    accepted: "你自己的种子参与了本靴的洗牌。",
    pledged: "你的浏览器已为本靴承诺了一个种子，服务器尚未确认收到该种子。",
    left_out: "你的承诺到达前，本靴的名额已满，所以你的种子不在其中。",
    late: "你的承诺到达时已经截止，所以你的种子不在本靴中。",
    elsewhere: "你的账户已在另一台设备上承诺，所以本浏览器没有为本靴提供种子。",
    refused: "服务器拒绝了你的承诺，所以你的种子不在本靴中。",
    none: "本浏览器没有为本靴提供种子。只要洗牌时你已入座，它就会提供一个。",
    unstored: "本浏览器的存储被禁用或已满。它仍会核验每张牌，但不会提供种子，关闭页面后也不会记得所见。",
    phrase: "幸运语",
    phraseHint: "可不填。每次换靴时它会混入你的种子，且不会离开本设备。它不会改变胜率。",
    thisShoe: "本靴",
    lastShoe: "上一靴的核验",
  },
});
