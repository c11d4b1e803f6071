import { LANGUAGES, type Language, language } from "./language";

type Placeholders<Text> = Text extends `${string}{${infer Name}}${infer Rest}`
  ? (Name extends `${infer Counted}|${string}` ? Counted : Name) | Placeholders<Rest>
  : never;

type Values<Text> = [Placeholders<Text>] extends [never]
  ? [values?: Record<string, string | number>]
  : [values: Record<Placeholders<Text>, string | number>];

const PLURAL_RULES: Record<Language, Intl.PluralRules> = {
  en: new Intl.PluralRules(LANGUAGES.en.tag),
  zh: new Intl.PluralRules(LANGUAGES.zh.tag),
};
const BAR_OUTSIDE_BRACES = /\|(?![^{]*\})/;

/** The form that suits `count`, which may be an amount as `chips` writes it. */
function plural([one = "", many = one]: string[], count: string | number | undefined): string {
  const number = Number(String(count).replace(/[,−]/g, ""));
  return PLURAL_RULES[language.value].select(number) === "one" ? one : many;
}

/**
 * The lookup function for one feature's strings. `{name}` is a placeholder, and `{name|one|many}` is the
 * word that suits its value. A whole string of `one|many` chooses by the value of `count`. A component that
 * calls it is redrawn when the language changes.
 */
export function defineText<const English extends Record<string, string>>(
  strings: { en: English } & Record<Exclude<Language, "en">, Record<keyof English, string>>,
) {
  function t<Key extends keyof English>(key: Key, ...[given]: Values<English[Key]>): string {
    const values: Record<string, string | number> = given ?? {};
    const text = plural(strings[language.value][key].split(BAR_OUTSIDE_BRACES), values.count);
    return text.replace(/\{(\w+)(?:\|([^}]*))?\}/g, (_, name: string, forms?: string) =>
      forms === undefined ? String(values[name]) : plural(forms.split("|"), values[name]),
    );
  }
  /** For keys that come from the server, which may be newer than this page. */
  const has = (key: string): key is keyof English & string => Object.hasOwn(strings.en, key);
  return Object.assign(t, { has, strings });
}
