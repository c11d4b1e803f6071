import { useEffect } from "preact/hooks";
import { askVisitor, visitor } from "../../state/visitor";
import { ModerateDialog } from "../../ui/club/Moderating";
import { RecoveryNotice } from "../../ui/club/RecoveryNotice";
import type { AtTable } from "./seat";

/** `HostDialogs` holds what a moderator opens at a table, and the notice of a recovery link. */
export function HostDialogs({ seat: { store, newGuest }, table }: AtTable) {
  const you = table.you?.player.id;
  useEffect(() => {
    // The answer for a guest who was made a moment ago is the watcher's.
    if (you !== newGuest.peek() || !visitor.peek()) askVisitor();
    return store.subscribe((message) => {
      if (message.type !== "host_acted") return;
      const { action, player } = message.entry;
      if (action === "recovery_link" && player?.id === you) askVisitor();
      if (action === "revoke_role" && visitor.value?.role) askVisitor();
    });
  }, [store, you]);
  return (
    <>
      <ModerateDialog table={table.table} />
      <RecoveryNotice />
    </>
  );
}
