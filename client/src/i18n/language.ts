import { remembered } from "../remembered";

export interface Language {
  /** The folder under `locales/` is also what a browser stores as its choice. */
  folder: string;
  name: string;
  tag: string;
}

export const LANGUAGES: Language[] = Object.entries(
  import.meta.glob<Omit<Language, "folder">>("../locales/*/language.json", {
    eager: true,
    import: "default",
  }),
).map(([path, about]) => ({ ...about, folder: path.split("/")[2] as string }));

/** `likeness` is 0 for two different languages. Within one, the script counts for more than the region. */
function likeness(wanted: string, offered: string): number {
  try {
    const [a, b] = [new Intl.Locale(wanted).maximize(), new Intl.Locale(offered).maximize()];
    return a.language === b.language
      ? 1 + (a.script === b.script ? 2 : 0) + (a.region === b.region ? 1 : 0)
      : 0;
  } catch {
    // Some browsers report a malformed tag, such as `en-US@posix`.
    return wanted.split("-")[0] === offered.split("-")[0] ? 1 : 0;
  }
}

/** `preferredLanguage` returns the folder that best matches the first of `tags` that any folder matches. */
export function preferredLanguage(tags: readonly string[], offered = LANGUAGES): string {
  for (const tag of tags) {
    const scores = offered.map((one) => likeness(tag, one.tag));
    const best = offered[scores.indexOf(Math.max(1, ...scores))];
    if (best) return best.folder;
  }
  return "en";
}

export const language = remembered(
  "language",
  preferredLanguage(globalThis.navigator?.languages ?? []),
  (stored) => LANGUAGES.some(({ folder }) => folder === stored),
);

/** `languageTag` returns the chosen language's tag, for `lang` attributes and `Intl`. */
export function languageTag(): string {
  return LANGUAGES.find(({ folder }) => folder === language.value)?.tag ?? "en";
}
