import { remembered } from "../remembered";

export const LANGUAGES = {
  en: { tag: "en", name: "English" },
  zh: { tag: "zh-Hans", name: "中文" },
} as const;

export type Language = keyof typeof LANGUAGES;

const isLanguage = (code: unknown): code is Language => Object.keys(LANGUAGES).includes(code as string);

/** The first of the browser's languages that there is text for. */
export function preferredLanguage(tags: readonly string[]): Language {
  return tags.map((tag) => tag.toLowerCase().split("-")[0]).find(isLanguage) ?? "en";
}

export const language = remembered<Language>(
  "language",
  preferredLanguage(globalThis.navigator?.languages ?? []),
  isLanguage,
);

/** For `lang` attributes and `Intl`. */
export function languageTag(): string {
  return LANGUAGES[language.value].tag;
}
