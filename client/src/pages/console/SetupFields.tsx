import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { spotName, variantName } from "../../i18n/wording";
import { t } from "../../locales/en/consoleTables";
import { t as setting } from "../../locales/en/hostAction";
import type { TableSetup } from "../../protocol/console";
import { CHIP, SIDE_SPOTS, TIE_PAYS, VARIANTS } from "../../protocol/rules";
import { Check, Input, Select } from "../../ui/forms/Form";
import { numberIn, whole } from "./numbers";

const AMOUNT = whole(1, 1e9, CHIP);
const seconds = (max: number, min = 0) => ({ scale: 1000, min, max, decimals: 3 });

const NUMBERS = {
  min_bet: AMOUNT,
  max_bet: AMOUNT,
  max_side_bet: AMOUNT,
  betting_ms: seconds(3600, 0.001),
  squeeze_ms: seconds(600),
  card_ms: seconds(600),
  result_ms: seconds(3600),
  shuffle_ms: seconds(3600),
  seed_ms: seconds(600, 0.001),
  idle_ms: seconds(604_800),
  commission_bp: { scale: 100, min: 0, max: 25, decimals: 2 },
  decks: whole(6, 8),
  cut_card: whole(12, 104),
};

const SHOES = ["sealed", "blind", "real"] as const;

type NumberName = keyof typeof NUMBERS;

function labelOf(name: NumberName): string {
  const unit = name.endsWith("_ms") ? "inSeconds" : name.endsWith("_bp") ? "inPercent" : null;
  return unit ? t(unit, { setting: setting(name) }) : setting(name);
}

/** `changesIn` returns what the form holds that differs from `setup`. It throws if a field is wrong. */
export function changesIn(fields: FormData, setup: TableSetup): Record<string, unknown> {
  const ticked = fields.getAll("side_bets");
  const same =
    ticked.length === setup.side_bets.length && setup.side_bets.every((spot) => ticked.includes(spot));
  const typed: Record<string, unknown> = {
    name: String(fields.get("name")).trim(),
    shoe: fields.get("shoe") ?? setup.shoe,
    scoreboard: fields.has("scoreboard"),
    variant: fields.get("variant"),
    tie_pays: Number(fields.get("tie_pays")),
    side_bets: same ? setup.side_bets : ticked,
  };
  if (!/[^\s\p{C}\p{M}\p{Default_Ignorable_Code_Point}\u2800]/u.test(String(typed.name)))
    throw new Error(t("needsName"));
  for (const name of Object.keys(NUMBERS) as NumberName[]) {
    if (!fields.has(name)) continue;
    const value = String(fields.get(name)).trim();
    typed[name] = name === "max_side_bet" && !value ? null : numberIn(value, labelOf(name), NUMBERS[name]);
  }
  const { min_bet, max_bet, max_side_bet } = typed as unknown as TableSetup;
  if (min_bet > max_bet) throw new Error(t("minAboveMax"));
  if (max_side_bet !== null && (max_side_bet < min_bet || max_side_bet > max_bet))
    throw new Error(t("sideOutside"));
  return Object.fromEntries(
    Object.entries(typed).filter(([name, value]) => value !== setup[name as keyof TableSetup]),
  );
}

function NumberField({ name, setup, hint }: { name: NumberName; setup: TableSetup; hint?: string }) {
  const { scale, decimals } = NUMBERS[name];
  const value = setup[name];
  return (
    <Input
      label={labelOf(name)}
      hint={hint}
      name={name}
      inputMode={decimals ? "decimal" : "numeric"}
      defaultValue={value === null ? "" : String(value / scale)}
      required={name !== "max_side_bet"}
      // A field in a closed fold cannot show what is wrong with it.
      onInvalid={(event) => event.currentTarget.closest("details")?.setAttribute("open", "")}
    />
  );
}

interface Props {
  setup: TableSetup;
  isNew?: boolean;
  /** `unnamed` leaves the name to the form around these fields. */
  unnamed?: boolean;
  /** `children` are shown under the name. */
  children?: ComponentChildren;
}

export function SetupFields({ setup, isNew, unnamed, children }: Props) {
  const [shoe, setShoe] = useState(setup.shoe);
  const [variant, setVariant] = useState(setup.variant);
  const [tiePays, setTiePays] = useState(setup.tie_pays);
  const number = (name: NumberName, hint?: string) => <NumberField name={name} setup={setup} hint={hint} />;
  return (
    <>
      {!unnamed && (
        <Input label={setting("name")} name="name" defaultValue={setup.name} maxLength={60} required />
      )}
      {children}
      <Select
        label={setting("shoe")}
        hint={[t(`shoeWhy_${shoe}`), !isNew && t("shoeLater")].filter(Boolean).join(" ")}
        name="shoe"
        options={SHOES}
        word={(kind) => setting(`shoe_${kind}`)}
        value={shoe}
        onChoose={setShoe}
      />
      {shoe === "real" && !unnamed && (
        <Check
          name="scoreboard"
          label={setting("scoreboard")}
          hint={t("scoreboardWhy")}
          defaultChecked={setup.scoreboard}
        />
      )}
      <fieldset class="console-fields">
        <legend>
          {t("bets")} {!isNew && <small>{t("fromNextRound")}</small>}
        </legend>
        {number("min_bet")}
        {number("max_bet")}
        {number("betting_ms")}
        {number("squeeze_ms", t("noSqueeze"))}
      </fieldset>
      <fieldset class="console-fields">
        <legend>
          {t("rules")} {!isNew && <small>{t("fromNextShoe")}</small>}
        </legend>
        <Select
          label={setting("variant")}
          name="variant"
          options={VARIANTS}
          word={variantName}
          value={variant}
          onChoose={setVariant}
        />
        <Select
          label={setting("tie_pays")}
          name="tie_pays"
          options={TIE_PAYS}
          word={(pays) => setting("toOne", { pays })}
          value={tiePays}
          onChoose={setTiePays}
        />
        {number("decks")}
        {variant === "classic" && number("commission_bp")}
      </fieldset>
      <fieldset class="console-fields">
        <legend>
          {setting("side_bets")} {!isNew && <small>{t("fromNextShoe")}</small>}
        </legend>
        {SIDE_SPOTS.map((spot) => (
          <Check
            key={spot}
            name="side_bets"
            value={spot}
            label={spotName(spot)}
            defaultChecked={setup.side_bets.includes(spot)}
          />
        ))}
      </fieldset>
      <details class="console-more">
        <summary>{t("more")}</summary>
        <div class="console-fields">
          {number("max_side_bet", t("blankAsMaximum"))}
          {number("cut_card")}
          {number("card_ms")}
          {number("result_ms")}
          {shoe === "blind" ? number("seed_ms") : number("shuffle_ms")}
          {number("idle_ms")}
        </div>
      </details>
    </>
  );
}
