import { useEffect, useState } from "preact/hooks";
import { refusalSentence } from "../../../i18n/refusal";
import { t as tables } from "../../../locales/en/consoleTables";
import { t } from "../../../locales/en/consoleTournaments";
import { api } from "../../../net/api";
import type { TableSetup } from "../../../protocol/console";
import { MAX_ENTRANTS, type NewTournament, type Plan, type Tournament } from "../../../protocol/tournaments";
import { Check, FormDialog, Input } from "../../../ui/forms/Form";
import { numberIn, whole } from "../../console/numbers";
import { OwnSettings, settingsIn } from "./OwnSettings";
import { PlanLine } from "./PlanLine";
import { PRESETS, type Preset, type Settings, settingsOf } from "./presets";

const USUAL_FIELD = 12;
const PLAN_AFTER_MS = 250;

const playersIn = (fields: FormData) =>
  numberIn(String(fields.get("players")), t("players"), whole(2, MAX_ENTRANTS));

/** `orderIn` returns the tournament that the form describes. It throws if a field is wrong. */
function orderIn(fields: FormData, base: Settings, usual: TableSetup): Omit<NewTournament, "private"> {
  const preset = PRESETS.find((name) => name === fields.get("preset"));
  const { stack, stages, betting, secret_bets, setup } = preset
    ? settingsOf(preset, playersIn(fields), usual)
    : settingsIn(fields, base);
  // The tournament names its tables.
  const { name, ...unnamed } = setup;
  return {
    stack,
    stages: stages.map((stage) => ({ ...stage })),
    betting,
    secret_bets,
    setup: unnamed,
    name: String(fields.get("name")).trim(),
  };
}

/** `Forecast` asks the server what the form around it would make, whenever that form changes. */
function Forecast({ read, edits }: { read: (fields: FormData) => NewTournament; edits: number }) {
  const [line, setLine] = useState<HTMLElement | null>(null);
  const [got, setGot] = useState<{ plan: Plan; players: number } | Error>();
  useEffect(() => {
    let wanted = true;
    const ask = async (fields: FormData) => {
      const [order, players] = [read(fields), playersIn(fields)];
      const request = { ...order, name: order.name || t("usualName"), entrants: players };
      return { plan: await api<Plan>("/api/console/tournament-plans", "POST", request), players };
    };
    const show = (answer: typeof got) => wanted && setGot(answer);
    const form = line?.closest("form");
    const timer = setTimeout(() => form && ask(new FormData(form)).then(show, show), PLAN_AFTER_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [line, edits]);
  return (
    <p ref={setLine} class="host-plan" role="status">
      {got instanceof Error ? <span class="bad">{refusalSentence(got)}</span> : got && <PlanLine {...got} />}
    </p>
  );
}

interface Props {
  /** `changing` is a tournament that has not started, whose settings the form replaces. */
  changing?: Tournament;
  usual: TableSetup;
  save: (order: NewTournament) => Promise<unknown>;
  onClose: () => void;
}

export function TournamentForm({ changing, usual, save, onClose }: Props) {
  const [preset, setPreset] = useState<Preset | "own">(changing ? "own" : "party");
  const players = changing && changing.entrants > 1 ? changing.entrants : USUAL_FIELD;
  // The host's own settings start from whatever was chosen before.
  const [base, setBase] = useState<Settings>(changing ?? settingsOf("party", players, usual));
  const read = (fields: FormData) => ({
    ...orderIn(fields, base, usual),
    private: changing?.private ?? fields.has("private"),
  });
  const [edits, setEdits] = useState(0);
  const edited = () => setEdits((count) => count + 1);
  const choose = (choice: Preset | "own", form: HTMLFormElement) => {
    const typed = Number(new FormData(form).get("players"));
    if (choice === "own" && preset !== "own")
      setBase(settingsOf(preset, Math.min(typed || players, MAX_ENTRANTS), usual));
    setPreset(choice);
  };
  return (
    <FormDialog
      title={t(changing ? "change" : "new")}
      action={t(changing ? "save" : "open")}
      submit={async (fields) => save(read(fields))}
      onClose={onClose}
    >
      <div class="form" onInput={edited}>
        <fieldset class="host-presets">
          <legend class="spoken">{t("kind")}</legend>
          {([...PRESETS, "own"] as const).map((choice) => (
            <label key={choice}>
              <input
                type="radio"
                name="preset"
                value={choice}
                checked={choice === preset}
                onInput={(event) => choose(choice, event.currentTarget.form as HTMLFormElement)}
              />
              <b>{t(choice)}</b> <small>{t(`${choice}Why`)}</small>
            </label>
          ))}
        </fieldset>
        <div class="host-naming">
          <Input
            label={t("name")}
            name="name"
            defaultValue={changing?.name ?? t("usualName")}
            maxLength={50}
            required
          />
          <Input
            label={t("players")}
            name="players"
            inputMode="numeric"
            defaultValue={String(players)}
            required
          />
        </div>
        {preset === "own" && <OwnSettings base={base} onEdit={edited} />}
        {!changing && <Check name="private" label={tables("private")} hint={t("privateWhy")} />}
        <Forecast read={read} edits={edits} />
      </div>
    </FormDialog>
  );
}
