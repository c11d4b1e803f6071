import { t } from "../../locales/en/club";
import { remembered } from "../../remembered";
import { visitor } from "../../state/visitor";
import { Dialog } from "../Dialog";
import { onDemand } from "../onDemand";

const RecoveryText = onDemand(async () => (await import("./RecoveryText")).RecoveryText);

// Each device remembers this for itself, so that whoever opened the link cannot close it for the player.
const told = remembered("recoveryTold", "");

/** `RecoveryNotice` tells a player that the host has made a link to their account. */
export function RecoveryNotice() {
  const recovery = visitor.value?.recovery;
  const mark = `${recovery?.player} ${recovery?.made_at}`;
  if (!recovery || told.value === mark) return null;
  const close = () => {
    told.value = mark;
  };
  return (
    <Dialog title={t("recovered")} onClose={close}>
      <RecoveryText recovery={recovery} onClose={close} />
    </Dialog>
  );
}
