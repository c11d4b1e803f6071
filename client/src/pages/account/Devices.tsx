import { useState } from "preact/hooks";
import { t } from "../../locales/en/account";
import { api } from "../../net/api";
import type { Me } from "../../protocol/api";
import { Check, FormDialog } from "../../ui/forms/Form";
import { LinkDialog } from "../../ui/forms/LinkDialog";
import { Offer } from "../../ui/forms/Offer";
import { Replaces, SignInFields, signIn } from "./SignIn";

const OFFERS = ["move", "switch", "signOut", "everywhere"] as const;

interface Props {
  me: Me;
  reload: () => void;
  onOthersSignedOut: () => void;
}

export function Devices({ me, reload, onOthersSignedOut }: Props) {
  const [open, setOpen] = useState<(typeof OFFERS)[number]>();
  const [othersOut, setOthersOut] = useState(false);
  const dialog = open && { title: t(open), onClose: () => setOpen(undefined) };
  const lastWayIn = me.login === null && <p class="bad">{t("lastWayIn")}</p>;
  const signOutEverywhere = async (fields: FormData) => {
    await api(`/api/me/sessions?keep_this=${fields.has("keep")}`, "DELETE");
    setOthersOut(true);
    onOthersSignedOut();
    reload();
  };
  return (
    <section class="panel">
      <h2>{t("devices")}</h2>
      {OFFERS.map((offer) => (
        <Offer key={offer} action={t(offer)} why={t(`${offer}Why`)} onClick={() => setOpen(offer)} />
      ))}
      <p class="account-news" role="status">
        {othersOut && t("othersOut")}
      </p>
      {dialog && open === "move" && (
        <LinkDialog {...dialog} route="/api/me/links" warning={t("moveWarning")} />
      )}
      {dialog && open === "switch" && (
        <FormDialog {...dialog} action={t("signIn")} submit={(fields) => signIn(fields).then(reload)}>
          <Replaces me={me} />
          <SignInFields />
        </FormDialog>
      )}
      {dialog && open === "signOut" && (
        <FormDialog
          {...dialog}
          action={t(open)}
          danger
          submit={() => api("/api/session", "DELETE").then(reload)}
        >
          <p>{t("signOutWhy")}</p>
          {lastWayIn}
        </FormDialog>
      )}
      {dialog && open === "everywhere" && (
        <FormDialog {...dialog} action={t(open)} danger submit={signOutEverywhere}>
          <p>{t("everywhereWhy")}</p>
          <Check name="keep" label={t("keepThis")} defaultChecked />
          {lastWayIn}
        </FormDialog>
      )}
    </section>
  );
}
