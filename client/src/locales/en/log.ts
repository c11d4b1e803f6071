import { defineText } from "../../i18n/text";

export const t = defineText({
  en: {
    lead: "Everything the host does is written here, and the console cannot change or remove a line. No control shows or changes a card, or cancels a round. Chips from the host never count as winnings.",
    privately:
      "What is done at a table after it is made private appears only for those who have its link or have bet at it.",
    empty: "The host has done nothing yet.",
    older: "Show older lines",
    audit: "Audit this shoe",
  },
  zh: {
    lead: "主持人的每项操作都记录在这里，控制台无法修改或删除任何一条。没有任何功能可以查看或更换牌，也不能作废牌局。主持人赠予的筹码不计入输赢。",
    privately: "牌桌设为私人之后的记录仅对持有其链接或曾在该桌下注的人显示。",
    empty: "主持人还没有任何操作。",
    older: "显示更早的记录",
    audit: "核验此牌靴",
  },
});
