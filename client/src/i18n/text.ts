import { signal } from "@preact/signals";
import { language, languageTag } from "./language";

type Placeholders<Text> = Text extends `${string}{${infer Name}}${infer Rest}`
  ? (Name extends `${infer Counted}|${string}` ? Counted : Name) | Placeholders<Rest>
  : never;

type Values<Text> = [Placeholders<Text>] extends [never]
  ? [values?: Record<string, string | number>]
  : [values: Record<Placeholders<Text>, string | number>];

type Strings = Record<string, string>;

const TRANSLATIONS = import.meta.glob<Strings>(["../locales/*/*.json", "!**/language.json"], {
  import: "default",
});
const BAR_OUTSIDE_BRACES = /\|(?![^{]*\})/;

/** These are the features whose scripts have loaded so far. */
const features: string[] = [];
const loaded = signal<Record<string, Strings | undefined>>({});
const pathOf = (feature: string) => `../locales/${language.value}/${feature}.json`;

/** `loadText` fetches the chosen language for every feature in use. What fails to load stays in English. */
export async function loadText(): Promise<void> {
  const paths = features.map(pathOf).filter((path) => TRANSLATIONS[path] && !loaded.peek()[path]);
  if (!paths.length) return;
  const entries = await Promise.all(
    paths.map(async (path) => [path, await TRANSLATIONS[path]?.().catch(() => undefined)]),
  );
  loaded.value = { ...loaded.peek(), ...Object.fromEntries(entries) };
}

language.subscribe(() => void loadText());

/** `withText` holds an import back until its text has loaded, so that English never flashes. */
export async function withText<Module>(importing: Promise<Module>): Promise<Module> {
  const module = await importing;
  await loadText();
  return module;
}

const pluralRules: Record<string, Intl.PluralRules> = {};

/** `plural` picks the form that suits `count`, which may be an amount as `chips` writes it. */
function plural([one = "", many = one]: string[], count: string | number | undefined, tag: string): string {
  if (one === many) return one;
  pluralRules[tag] ??= new Intl.PluralRules(tag);
  return pluralRules[tag].select(Number(String(count).replace(/[,−]/g, ""))) === "one" ? one : many;
}

/**
 * `defineText` returns the lookup function for a feature, which is named as its file is. `{name}` is a
 * placeholder, and `{name|one|many}` is the word that suits its value. A whole string of `one|many` chooses
 * by the value of `count`. A component that calls the function is redrawn when the language changes.
 */
export function defineText<const English extends Strings>(feature: string, english: English) {
  features.push(feature);
  function t<Key extends keyof English & string>(key: Key, ...[given]: Values<English[Key]>): string {
    const values: Record<string, string | number> = given ?? {};
    const translated = loaded.value[pathOf(feature)]?.[key];
    const tag = translated ? languageTag() : "en";
    const text = plural(
      (translated || (english[key] as string)).split(BAR_OUTSIDE_BRACES),
      values.count,
      tag,
    );
    return text.replace(/\{(\w+)(?:\|([^}]*))?\}/g, (_, name: string, forms?: string) =>
      forms === undefined ? String(values[name]) : plural(forms.split("|"), values[name], tag),
    );
  }
  /** `has` checks a key that comes from the server, which may be newer than this page. */
  const has = (key: string): key is keyof English & string => Object.hasOwn(english, key);
  return Object.assign(t, { has, feature, english });
}
