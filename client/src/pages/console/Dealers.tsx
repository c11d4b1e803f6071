import { t } from "../../locales/en/roles";
import { Dialog } from "../../ui/Dialog";
import { RoleLinks } from "./RoleLinks";

/** `Dealers` gives out the pad of a table of real cards, and opens it for the host. */
export function Dealers({ table, onClose }: { table: string; onClose: () => void }) {
  return (
    <Dialog title={t("dealer")} onClose={onClose}>
      <RoleLinks given="dealer" table={table} />
      <p>
        <a href={`/tables/${encodeURIComponent(table)}/deal`} target="_blank" rel="noopener">
          {t("dealYourself")}
        </a>
      </p>
    </Dialog>
  );
}
