import { useState } from "preact/hooks";
import { dateTime } from "../../i18n/format";
import { t } from "../../locales/en/roles";
import { api } from "../../net/api";
import { usePolled } from "../../net/usePolled";
import type { GivenRole } from "../../protocol/parts";
import type { RoleLinks as Listed, MadeRoleLink, RoleLink } from "../../protocol/roles";
import { Button } from "../../ui/Button";
import { Copyable } from "../../ui/Copyable";
import { Dialog } from "../../ui/Dialog";
import { Form, FormDialog, Input } from "../../ui/forms/Form";
import { MadeLink } from "../../ui/forms/LinkDialog";
import { Loaded } from "../../ui/States";

const ROUTE = "/api/console/roles";

const nameOf = (link: RoleLink) => link.name || t("unnamed");

interface Props {
  given: GivenRole;
  /** A dealer's link needs a `table`, and a stream's a `table` or a `tournament`. */
  table?: string | null;
  tournament?: string | null;
}

/** `RoleLinks` makes, lists and takes back the links of one role. */
export function RoleLinks({ given, table = null, tournament = null }: Props) {
  const links = usePolled<Listed>(ROUTE);
  const [made, setMade] = useState<MadeRoleLink>();
  const [revoking, setRevoking] = useState<RoleLink>();
  const make = async (fields: FormData) => {
    const name = String(fields.get("name")).trim();
    setMade(await api<MadeRoleLink>(ROUTE, "POST", { role: given, table, tournament, name }));
    links.reload();
  };
  return (
    <>
      <p class="soft">{t(tournament ? "tournamentStreamWhy" : `${given}Why`)}</p>
      <Loaded answer={links}>
        {({ items }) => (
          <ul class="rows">
            {items
              .filter((link) => link.role === given && link.table === table && link.tournament === tournament)
              .map((link) => (
                <li key={link.id}>
                  <div>
                    <bdi>{nameOf(link)}</bdi>
                    <small>
                      {link.expires_at
                        ? t("waiting", { time: dateTime(link.expires_at) })
                        : t("made", { time: dateTime(link.created_at) })}
                    </small>
                  </div>
                  <Button
                    kind="danger"
                    aria-label={t("revokeName", { name: nameOf(link) })}
                    onClick={() => setRevoking(link)}
                  >
                    {t("revoke")}
                  </Button>
                </li>
              ))}
          </ul>
        )}
      </Loaded>
      <Form key={made?.id} action={t("make")} submit={make}>
        <Input label={t("name")} hint={t("nameHint")} name="name" />
      </Form>
      {made && (
        <Dialog title={made.name || t(given)} onClose={() => setMade(undefined)}>
          <MadeLink link={made} warning={t(`${given}Warning`)} />
          {given === "stream" && (
            <div class="invite">
              <Copyable label={t("overlay")} value={made.url.replace("#", "/overlay#")} />
              <p class="soft">{t("overlayHint")}</p>
            </div>
          )}
        </Dialog>
      )}
      {revoking && (
        <FormDialog
          title={t("revoke")}
          action={t("revoke")}
          danger
          submit={() => api(`${ROUTE}/${revoking.id}`, "DELETE").then(links.reload)}
          onClose={() => setRevoking(undefined)}
        >
          <p>{t("revokeWhy", { name: nameOf(revoking) })}</p>
        </FormDialog>
      )}
    </>
  );
}
