import { defineText } from "../../i18n/text";

export const t = defineText({ en: { sound: "Sound" }, zh: { sound: "声音" } });
