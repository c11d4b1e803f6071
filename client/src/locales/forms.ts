import { defineText } from "../i18n/text";

/** The server's refusals by code, and what goes with a one-use link. */
export const t = defineText({
  en: {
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
    no_shoe: "No shoe is in play at this table.",
    unavailable: "The database did not answer. Check whether it worked before you try again.",
    link: "One-use link",
    linkUntil: "It works once, until {time}.",
  },
  zh: {
    wrong_login: "登录名或密码不正确。",
    wrong_password: "当前密码不正确。",
    login_taken: "该登录名已被使用，请换一个。",
    invalid_login: "登录名须为 2 至 64 个文字、数字或 . _ - + @，不能有空格。",
    link_expired: "该链接已被使用或已过期。",
    rate_limited: "尝试次数过多，请一分钟后再试。",
    too_many_tokens: "令牌数量已达上限，请先撤销一个。",
    not_signed_in: "本设备已退出登录。",
    not_host: "本设备的控制台已关闭。",
    chips_in_play: "有玩家在桌上的筹码超过了起始筹码，请在该局结束后再试。",
    no_shoe: "这张牌桌没有正在使用的牌靴。",
    unavailable: "数据库没有响应。重试前请先确认操作是否已生效。",
    link: "一次性链接",
    linkUntil: "只能使用一次，有效期至 {time}。",
  },
});
