import { useState } from "preact/hooks";
import { t } from "../../locales/en/console";
import { t as roles } from "../../locales/en/roles";
import { api } from "../../net/api";
import { Form, FormDialog, Input } from "../../ui/forms/Form";
import { LinkDialog } from "../../ui/forms/LinkDialog";
import { Offer } from "../../ui/forms/Offer";
import { Problem } from "../../ui/forms/Task";
import { RoleLinks } from "./RoleLinks";

const OFFERS = ["another", "signOut", "everywhere"] as const;
const SIGN_OUTS = { signOut: "/api/console/session", everywhere: "/api/console/sessions" };

/** `link` is a whole link, or only what follows its `#`. */
export function openConsole(link: string): Promise<void> {
  return api("/api/console/session", "POST", { token: link.replace(/^.*#|\s/gs, "") });
}

/** `HostSignIn` shows what anyone but the host sees. */
export function HostSignIn({ problem, onOpened }: { problem?: Error; onOpened: () => void }) {
  return (
    <section class="panel console-door">
      <h2>{t("shut")}</h2>
      <Problem problem={problem} />
      <p>{t("shutWhy")}</p>
      <code>baccarat console</code>
      <p>{t("shutCheckout")}</p>
      <code>python3 run.py console</code>
      <p>{t("shutOther")}</p>
      <Form action={t("enter")} submit={(fields) => openConsole(String(fields.get("link"))).then(onOpened)}>
        <Input label={t("pasteLink")} name="link" spellcheck={false} required />
      </Form>
    </section>
  );
}

export function Access({ reload }: { reload: () => void }) {
  return (
    <>
      <section class="panel">
        <h2>{roles("moderator")}</h2>
        <RoleLinks given="moderator" />
      </section>
      <Devices reload={reload} />
    </>
  );
}

function Devices({ reload }: { reload: () => void }) {
  const [open, setOpen] = useState<(typeof OFFERS)[number]>();
  const close = () => setOpen(undefined);
  return (
    <section class="panel">
      <h2>{t("ownDevices")}</h2>
      {OFFERS.map((offer) => (
        <Offer key={offer} action={t(offer)} why={t(`${offer}Why`)} onClick={() => setOpen(offer)} />
      ))}
      {open === "another" && (
        <LinkDialog
          title={t(open)}
          route="/api/console/links"
          warning={t("anotherWarning")}
          onClose={close}
        />
      )}
      {open && open !== "another" && (
        <FormDialog
          title={t(open)}
          action={t(open)}
          danger
          submit={() => api(SIGN_OUTS[open], "DELETE").then(reload)}
          onClose={close}
        >
          <p>{t(`${open}Why`)}</p>
        </FormDialog>
      )}
    </section>
  );
}
