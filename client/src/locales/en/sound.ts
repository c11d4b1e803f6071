import { defineText } from "../../i18n/text";

export const t = defineText("sound", { sound: "Sound" });
