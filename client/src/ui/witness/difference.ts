/** This file tells what differs in a finding, as a player would say it. */
import type { Finding } from "../../fairness/findings";
import { chips } from "../../i18n/format";
import { cardName, spotName } from "../../i18n/wording";
import { t } from "../../locales/en/witness";

const AMOUNT_FIELDS = ["returned", "commission", "balance"];
const CARD = /^[A2-9TJQK][CDHS]$/;
const NO_CARD = "–";

function spoken(field: string, value: string): string | null {
  if (AMOUNT_FIELDS.includes(field) && /^\d{1,15}$/.test(value))
    return t("inChips", { chips: chips(Number(value)) });
  if (field === "winner" && (value === "player" || value === "banker" || value === "tie"))
    return spotName(value);
  if (value === NO_CARD && field.startsWith("card")) return t("noCard");
  return CARD.test(value) ? cardName(value) : null;
}

/** `pairs` returns each value that differs, after the words that say which it is. */
function pairs(field: string, says: string, should: string): [string, string | null, string | null][] {
  if (field === "player" || field === "banker" || field === "burn") {
    const [said, due] = [says.split(" "), should.split(" ")];
    const places = [...(said.length > due.length ? said : due).keys()];
    return places
      .filter((place) => said[place] !== due[place])
      .map((place) => [
        t(`cardOf_${field}`, { place: place + 1 }),
        spoken("card", said[place] || NO_CARD),
        spoken("card", due[place] || NO_CARD),
      ]);
  }
  const index = /^card_(\d)$/.exec(field)?.[1];
  const which = index
    ? t("cardOfRound", { place: Number(index) + 1 })
    : field === "winner"
      ? t("winner")
      : "";
  return [[which, spoken(field, says), spoken(field, should)]];
}

/** `difference` is empty where the finding has no plain words, as for a hash. */
export function difference({ code, field, says, should }: Finding<string>): string {
  if (field === null || says === null || should === null) return "";
  if (code === "broken_seal") {
    const card = spoken(field, says.slice(0, 2));
    return card ? t("shownCard", { card }) : "";
  }
  const form = code === "rewritten" || code === "changed" ? "saidAndSeen" : "saidAndDue";
  return pairs(field, says, should)
    .flatMap(([which, said, due]) => (said && due ? which + t(form, { said, due }) : []))
    .join(" ");
}
