import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { personName } from "../../i18n/wording";
import { t } from "../../locales/en/club";
import type { Person } from "../../protocol/parts";
import type { ChatLine } from "../../protocol/socket";
import { visitor } from "../../state/visitor";
import { Dialog } from "../Dialog";
import { onDemand } from "../onDemand";
import "./club.css";

interface Target {
  person: Person;
  line?: ChatLine;
}

const Moderate = onDemand(async () => (await import("./Moderate")).Moderate);

// The dialog belongs to the page, since a ban removes the line or the name that opened it.
const target = signal<Target | null>(null);
const choose = (chosen: Target | null) => {
  target.value = chosen;
};

/** `ModerateButton` is drawn only for the host and moderators, and never beside a house player. */
export function ModerateButton(props: Target) {
  if (!visitor.value?.role || props.person.bot) return null;
  const label = t("moderateName", { name: personName(props.person) });
  return (
    <button type="button" class="moderate-button" aria-label={label} onClick={() => choose(props)}>
      {t("moderate")}
    </button>
  );
}

export function ModerateDialog({ table }: { table: string }) {
  const close = () => choose(null);
  useEffect(() => close, []);
  if (!target.value) return null;
  return (
    <Dialog title={t("moderateName", { name: `#${target.value.person.tag}` })} onClose={close}>
      <Moderate {...target.value} table={table} onClose={close} />
    </Dialog>
  );
}
