import { useState } from "preact/hooks";
import { t } from "../../locales/en/clubSettings";
import { t as common } from "../../locales/en/common";
import { t as house } from "../../locales/en/housePlayers";
import { api } from "../../net/api";
import { useAnswer } from "../../net/useAnswer";
import { type ClubEdit, type ClubSettings, MAX_ANNOUNCEMENT_CHARACTERS } from "../../protocol/club";
import { CHIP } from "../../protocol/rules";
import { askVisitor } from "../../state/visitor";
import { Button } from "../../ui/Button";
import { Announcement } from "../../ui/club/Announcement";
import { Check, Field, Form, Input } from "../../ui/forms/Form";
import { Problem, useTask } from "../../ui/forms/Task";
import { Loaded } from "../../ui/States";
import { numberIn, whole } from "./numbers";

const ROUTE = "/api/console/club";

interface Props {
  club: ClubSettings;
  /** `save` sends only what differs from `club`, so that it does not undo another host's change. */
  save: (wanted: Partial<ClubEdit>) => Promise<void>;
}

function NumberField({ name, initial }: { name: "stack" | "fresh" | "slow"; initial: number | null }) {
  return (
    <Input
      label={t(name)}
      hint={t(`${name}Hint`)}
      name={name}
      defaultValue={String(initial ?? "")}
      inputMode="numeric"
    />
  );
}

function Announce({ club, save }: Props) {
  const task = useTask();
  return (
    <section class="panel">
      <h2>{t("announcement")}</h2>
      <Announcement club={club} stays />
      <Problem problem={task.problem} />
      {club.announcement && (
        <p>
          <Button onClick={() => task.run(() => save({ announcement: "" }))}>{t("takeDown")}</Button>
        </p>
      )}
      <Form
        key={club.announced_at}
        action={t("announce")}
        submit={(fields) => save({ announcement: String(fields.get("line")) })}
      >
        <Input
          label={t("announcementLabel")}
          hint={t("announcementHint")}
          name="line"
          maxLength={MAX_ANNOUNCEMENT_CHARACTERS}
          required
        />
      </Form>
    </section>
  );
}

function Settings({ club, save }: Props) {
  const [saved, setSaved] = useState(false);
  const submit = async (fields: FormData) => {
    const typed = (name: string) => String(fields.get(name)).trim();
    setSaved(false);
    await save({
      name: typed("name"),
      starting_balance: numberIn(typed("stack"), t("stack"), whole(0, 1e12, CHIP)),
      fresh_stacks: typed("fresh") ? numberIn(typed("fresh"), t("fresh"), whole(0, 1000)) : null,
      blocked_words: typed("words")
        .split(/[\n,，、]/)
        .map((word) => word.trim())
        .filter(Boolean),
      house_players: fields.has("housePlayers"),
      links_in_chat: !fields.has("noLinks"),
      slow_mode_seconds: numberIn(typed("slow") || "0", t("slow"), whole(0, 3600)),
    });
    setSaved(true);
  };
  return (
    <section class="panel" onInput={() => setSaved(false)}>
      <h2>{t("club")}</h2>
      <Form action={common("save")} submit={submit}>
        <Input label={t("name")} hint={t("nameHint")} name="name" defaultValue={club.name} maxLength={60} />
        <NumberField name="stack" initial={club.starting_balance / CHIP} />
        <NumberField name="fresh" initial={club.fresh_stacks} />
        <Check name="housePlayers" label={house("allow")} defaultChecked={club.house_players} />
        <h3>{t("chat")}</h3>
        <Field label={t("words")} hint={t("wordsHint")}>
          {(control) => (
            <textarea
              {...control}
              name="words"
              rows={4}
              spellcheck={false}
              defaultValue={club.blocked_words.join("\n")}
            />
          )}
        </Field>
        <Check name="noLinks" label={t("noLinks")} defaultChecked={!club.links_in_chat} />
        <NumberField name="slow" initial={club.slow_mode_seconds} />
      </Form>
      <p class="good" role="status">
        {saved && t("saved")}
      </p>
    </section>
  );
}

function Sections({ loaded }: { loaded: ClubSettings }) {
  // Only what this page has saved is taken in, so `club` stays what the fields started from.
  const [club, setClub] = useState(loaded);
  const save: Props["save"] = async (wanted) => {
    const changes = Object.entries(wanted).filter(
      ([name, value]) =>
        name === "announcement" || JSON.stringify(value) !== JSON.stringify(club[name as keyof ClubEdit]),
    );
    const { announcement, announced_at } = await api<ClubSettings>(
      ROUTE,
      "PATCH",
      Object.fromEntries(changes),
    );
    setClub({ ...club, ...wanted, announcement, announced_at });
    askVisitor();
  };
  return (
    <>
      <Announce club={club} save={save} />
      <Settings club={club} save={save} />
    </>
  );
}

/** `ClubSection` shows what the host sets for the whole server. */
export function ClubSection() {
  return <Loaded answer={useAnswer<ClubSettings>(ROUTE)}>{(club) => <Sections loaded={club} />}</Loaded>;
}
