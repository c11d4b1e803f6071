import { defineText } from "../../i18n/text";

export const t = defineText({
  en: {
    invite: "Invite",
    qr: "QR code for {url}",
    scan: "Scan with a phone's camera, or send a link.",
    link: "Link",
    shortLink: "Short link",
    code: "Code",
    copy: "Copy",
    copyWhat: "Copy: {what}",
    copied: "Copied",
    copyByHand: "This browser would not copy it. It is selected, so copy it from there.",
    localOnly: "Only this computer can open this link.",
    openUp: "To let in phones on the same Wi-Fi, start the server again with:",
    screen: "Show this table on a big screen",
  },
  zh: {
    invite: "邀请",
    qr: "{url} 的二维码",
    scan: "用手机相机扫码，或发送链接。",
    link: "链接",
    shortLink: "短链接",
    code: "邀请码",
    copy: "复制",
    copyWhat: "复制：{what}",
    copied: "已复制",
    copyByHand: "浏览器不允许自动复制。内容已选中，请手动复制。",
    localOnly: "只有这台电脑能打开此链接。",
    openUp: "要让同一 Wi-Fi 下的手机加入，请加上以下参数重新启动服务器：",
    screen: "在大屏幕上显示本桌",
  },
});
