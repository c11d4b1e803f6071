import { useState } from "preact/hooks";
import { t } from "../../../locales/en/consoleTournaments";
import { CHIP } from "../../../protocol/rules";
import { MAX_ENTRANTS, MAX_HANDS, MAX_STAGES, type Stage } from "../../../protocol/tournaments";
import { Button } from "../../../ui/Button";
import { Input, Select } from "../../../ui/forms/Form";
import { numberIn, whole } from "../../console/numbers";
import { changesIn, SetupFields } from "../../console/SetupFields";
import { stageName } from "../wording";
import type { Settings } from "./presets";

const NUMBERS = {
  stack: whole(1, 1e9, CHIP),
  secret_bets: whole(0, MAX_HANDS),
  hands: whole(1, MAX_HANDS),
  seats: whole(2, MAX_ENTRANTS),
  advance: whole(1, MAX_ENTRANTS),
};

type NumberName = keyof typeof NUMBERS;

const BETTING = ["together", "turns"] as const;
const NEW_HEAT = { hands: 8, seats: 6, advance: 2 };

/** `settingsIn` returns the settings that the fields hold. It throws if one is wrong. */
export function settingsIn(fields: FormData, base: Settings): Settings {
  const read = (name: NumberName, typed: unknown) => numberIn(String(typed).trim(), t(name), NUMBERS[name]);
  const [seats, advance] = [fields.getAll("seats"), fields.getAll("advance")];
  const stages = fields.getAll("hands").map((hands, at) => ({
    hands: read("hands", hands),
    ...(String(seats[at] ?? "").trim() && { seats: read("seats", seats[at]) }),
    ...(at < advance.length && { advance: read("advance", advance[at]) }),
  }));
  const setup = { ...base.setup, ...changesIn(fields, base.setup) };
  return {
    stack: read("stack", fields.get("stack")),
    betting: fields.get("betting") === "turns" ? "turns" : "together",
    secret_bets: fields.has("secret_bets")
      ? read("secret_bets", fields.get("secret_bets"))
      : base.secret_bets,
    stages,
    setup,
  };
}

function NumberField({ name, value }: { name: NumberName; value?: number | null }) {
  return (
    <Input
      label={t(name)}
      name={name}
      inputMode="numeric"
      defaultValue={value === null || value === undefined ? "" : String(value / NUMBERS[name].scale)}
      placeholder={name === "seats" ? t("oneTable") : undefined}
      required={name !== "seats"}
    />
  );
}

/** `OwnSettings` holds the fields of a tournament that follows no preset. */
export function OwnSettings({ base, onEdit }: { base: Settings; onEdit: () => void }) {
  const [betting, setBetting] = useState(base.betting);
  const [heats, setHeats] = useState(base.stages.slice(0, -1));
  const change = (changed: Stage[]) => {
    setHeats(changed);
    onEdit();
  };
  return (
    <>
      <div class="console-fields">
        <NumberField name="stack" value={base.stack} />
        <Select
          label={t("betting")}
          name="betting"
          options={BETTING}
          word={(way) => t(way)}
          value={betting}
          onChoose={setBetting}
        />
        {betting === "turns" && <NumberField name="secret_bets" value={base.secret_bets} />}
      </div>
      {heats.map((heat, at) => (
        <fieldset key={at} class="console-fields host-stage">
          <legend>{stageName(at + 1, heats.length + 1)}</legend>
          <NumberField name="hands" value={heat.hands} />
          <NumberField name="seats" value={heat.seats} />
          <NumberField name="advance" value={heat.advance} />
        </fieldset>
      ))}
      <fieldset key="last" class="console-fields host-stage">
        <legend>{stageName(heats.length + 1, heats.length + 1) || t("oneTable")}</legend>
        <NumberField name="hands" value={base.stages.at(-1)?.hands} />
      </fieldset>
      <div class="console-controls">
        <Button disabled={heats.length + 1 >= MAX_STAGES} onClick={() => change([...heats, NEW_HEAT])}>
          {t("addHeats")}
        </Button>
        <Button disabled={!heats.length} onClick={() => change(heats.slice(0, -1))}>
          {t("removeHeats")}
        </Button>
      </div>
      <SetupFields setup={base.setup} isNew unnamed />
    </>
  );
}
