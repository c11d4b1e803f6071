import { defineText } from "../i18n/text";

export const t = defineText({
  en: {
    standings: "Standings",
    shoe: "This shoe",
    evening: "The evening",
    shoeWhy: "Net result at this table since the shuffle.",
    eveningWhy: "Net result at every table since {time}.",
    empty: "No bets have been settled yet.",
    you: "you",
  },
  zh: {
    standings: "排行榜",
    shoe: "本靴",
    evening: "今晚",
    shoeWhy: "本桌自洗牌以来的净输赢。",
    eveningWhy: "所有牌桌自 {time} 以来的净输赢。",
    empty: "还没有已结算的投注。",
    you: "你",
  },
});
