import { type Language, language } from "./language";

type Placeholders<Text> = Text extends `${string}{${infer Name}}${infer Rest}`
  ? Name | Placeholders<Rest>
  : never;

type Values<Text> = [Placeholders<Text>] extends [never]
  ? [values?: Record<string, string | number>]
  : [values: Record<Placeholders<Text>, string | number>];

/**
 * The lookup function for one feature's strings. `{name}` is a placeholder, and `one|many` chooses by
 * the value of `count`. A component that calls it is redrawn when the language changes.
 */
export function defineText<const English extends Record<string, string>>(
  strings: { en: English } & Record<Exclude<Language, "en">, Record<keyof English, string>>,
) {
  function t<Key extends keyof English>(key: Key, ...[given]: Values<English[Key]>): string {
    const values: Record<string, string | number> = given ?? {};
    const [one = "", many = one] = strings[language.value][key].split("|");
    return (values.count === 1 ? one : many).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
  }
  /** For keys that come from the server, which may be newer than this page. */
  const has = (key: string): key is keyof English & string => Object.hasOwn(strings.en, key);
  return Object.assign(t, { has, strings });
}
