import { chips, dateTime } from "../i18n/format";
import { personName, spotName, tableName, variantName } from "../i18n/wording";
import { t } from "../locales/en/hostAction";
import type { HostAction, Person } from "../protocol/parts";
import type { Spot, Variant } from "../protocol/rules";

/** A sentence is plain text, so a name is isolated as `<bdi>` would do it. */
const isolated = (name: string) => `\u2068${name}\u2069`;

/** A name always has its tag, since a namesake may be at another table or come later. */
const tagged = (person: Person) => `${isolated(personName(person))} #${person.tag}`;

const text = t as (key: string, values?: Record<string, string | number>) => string;

function settingValue(field: string, value: HostAction["details"][string]): string {
  if (Array.isArray(value)) return value.map((spot) => spotName(spot as Spot)).join(t("among")) || t("none");
  if (value === null) return t(field === "fresh_stacks" ? "noLimit" : "asMaximum");
  if (value === "") return t("none");
  if (field === "shoe" && t.has(`shoe_${value}`)) return text(`shoe_${value}`);
  if (field === "variant") return variantName(value as Variant);
  if (typeof value === "boolean") return t(value ? "on" : "off");
  if (typeof value !== "number") return isolated(String(value));
  if (field === "tie_pays") return t("toOne", { pays: value });
  if (field.endsWith("_seconds")) return value ? t("seconds", { seconds: value }) : t("off");
  if (field.endsWith("_bet") || field === "starting_balance") return chips(value);
  if (field.endsWith("_bp")) return `${value / 100}%`;
  return field.endsWith("_ms") ? t("seconds", { seconds: value / 1000 }) : String(value);
}

/** `cardList` writes `["TH", "4S"]` as "10♥ 4♠". */
function cardList(cards: HostAction["details"][string] | undefined): string {
  const written = ([rank = "", suit = ""]: string) => rank.replace("T", "10") + "♣♦♥♠"["CDHS".indexOf(suit)];
  return (Array.isArray(cards) && cards.map(written).join(" ")) || t("none");
}

/** `actionSentence` returns what the host did, with no subject: "Gave Ada #1F2C 500 chips." */
export function actionSentence({ action, table_name, player, details }: HostAction): string {
  if (!t.has(action)) return t("unknown", { action });
  const amount = Number(details.amount ?? details.stack ?? 0);
  const changes = Object.entries(details).map(([field, value]) =>
    t("change", { setting: t.has(field) ? text(field) : field, value: settingValue(field, value) }),
  );
  // A line written by version 1.0.0 does not say whether the table had been paused or closed.
  const sentence = action === "open_table" && details.was ? `open_${details.was}_table` : action;
  const table = isolated(tableName(table_name ?? String(details.name ?? "")));
  return text(details.keep_balances ? "new_evening_kept" : sentence, {
    table,
    name: isolated(String(details.name)),
    role: details.role ? text(`role_${details.role}`, { table }) : "",
    player: player ? tagged(player) : "",
    amount: chips(amount),
    number: Number(details.number),
    time: dateTime(Number(details.made_at)),
    reason: isolated(String(details.reason)),
    was: cardList(details.was),
    cards: cardList(details.cards),
    changes: changes.join(t("between")),
  });
}
