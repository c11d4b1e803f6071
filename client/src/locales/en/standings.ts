import { defineText } from "../../i18n/text";

export const t = defineText({
  en: {
    standings: "Standings",
    shoe: "This shoe",
    evening: "The evening",
    shoeWhy: "Net result at this table in this shoe, since the evening began.",
    finalWhy: "Final results. The evening ended {time}.",
    eveningWhy: "Net result at every table since {time}.",
    empty: "No bets have been settled yet.",
    you: "you",
  },
  zh: {
    standings: "排行榜",
    shoe: "本靴",
    evening: "今晚",
    shoeWhy: "今晚在本桌这一靴的净输赢。",
    finalWhy: "最终成绩。今晚已于 {time} 结束。",
    eveningWhy: "所有牌桌自 {time} 以来的净输赢。",
    empty: "还没有已结算的投注。",
    you: "你",
  },
});
