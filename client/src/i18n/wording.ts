import { t as common } from "../locales/en/common";
import { t } from "../locales/en/game";
import type { Person } from "../protocol/parts";
import type { Call, Spot, Variant, Winner } from "../protocol/rules";

export function spotName(spot: Spot): string {
  return t.has(spot) ? t(spot) : spot;
}

export function variantName(variant: Variant): string {
  return t.has(variant) ? t(variant) : variant;
}

const DEFAULT_TABLES = ["mainTable", "speedTable", "squeezeTable", "blindTable", "practiceTable"] as const;

/** A default table's name is translated. A name that the host chose stays as it is. */
export function tableName(name: string): string {
  const key = DEFAULT_TABLES.find((key) => common.english[key] === name);
  return key ? common(key) : name;
}

/** `cardName` writes `TH` as "10 of hearts". */
export function cardName(card: string): string {
  const [rank = "", suit = ""] = card;
  const named = "AJQK".includes(rank) ? t(`rank${rank}` as "rankA") : rank.replace("T", "10");
  return suit ? t("card", { rank: named, suit: t(`suit${suit}` as "suitC") }) : named;
}

/** `callSentence` returns one ruling as a sentence, with no full stop. */
export function callSentence({ hand, action, total, player_third: third }: Call): string {
  if (action === "natural" || hand === "player") return t(action, { hand: t(hand), total });
  return third === null ? t(`${action}AfterStand`, { total }) : t(`${action}Against`, { total, third });
}

export function joinSentences(sentences: readonly string[]): string {
  return sentences.filter(Boolean).join(t("stop"));
}

/** `resultSentence` returns a sentence such as "Banker wins, 7 to 4". */
export function resultSentence(round: {
  winner: Winner;
  player_total: number;
  banker_total: number;
}): string {
  const totals = [round.player_total, round.banker_total];
  const [high, low] = [Math.max(...totals), Math.min(...totals)];
  return round.winner === "tie"
    ? t("tied", { total: high })
    : t("wins", { hand: t(round.winner), high, low });
}

/**
 * `LOOKALIKES` holds each Latin letter, and the digits and the Cyrillic and Greek letters that pass for it in
 * either case.
 */
const LOOKALIKES = "aаα bвβ cс dԁ eеε hнһη jј kкκ l1iіιı mмμ nν o0оο pрρ sѕ tтτ xхχ yуυ zζ".split(" ");
const LATIN = new Map(LOOKALIKES.flatMap(([latin, ...others]) => others.map((other) => [other, latin])));

/**
 * `look` returns a name as it looks at a glance: without its case, accents, punctuation or invisible
 * characters.
 */
function look(name: string): string {
  const bare = name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}\p{DI}\p{P}\s]/gu, "");
  return Array.from(bare, (letter) => LATIN.get(letter) ?? letter).join("");
}

/**
 * `personName` returns a person's name, with their tag when someone else in `company` has a name that looks
 * the same.
 */
export function personName(person: Person, company: readonly Person[] = []): string {
  const own = look(person.name);
  const namesake = company.some((other) => other.id !== person.id && look(other.name) === own);
  const name = person.bot
    ? common("bot", { name: person.name.replace(" (bot)", "") })
    : person.name || common("formerPlayer");
  return namesake ? `${name} #${person.tag}` : name;
}
