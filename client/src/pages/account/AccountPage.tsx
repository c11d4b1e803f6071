import { useEffect, useState } from "preact/hooks";
import { address } from "../../address";
import { chips } from "../../i18n/format";
import { t } from "../../locales/en/account";
import { t as common } from "../../locales/en/common";
import { api } from "../../net/api";
import { useAnswer } from "../../net/useAnswer";
import type { Me } from "../../protocol/api";
import { askVisitor } from "../../state/visitor";
import { FormDialog } from "../../ui/forms/Form";
import { Offer } from "../../ui/forms/Offer";
import { Shell } from "../../ui/Shell";
import { Loaded } from "../../ui/States";
import { BotTokens } from "./BotTokens";
import { Devices } from "./Devices";
import { Login } from "./Login";
import { Arrival, SignIn } from "./SignIn";
import "./AccountPage.css";

function Deletion({ onDeleted }: { onDeleted: () => void }) {
  const [asking, setAsking] = useState(false);
  return (
    <section class="panel">
      <h2>{t("delete")}</h2>
      <Offer kind="danger" action={t("delete")} why={t("deleteWhy")} onClick={() => setAsking(true)} />
      {asking && (
        <FormDialog
          title={t("delete")}
          action={t("delete")}
          danger
          submit={() => api("/api/me", "DELETE").then(onDeleted)}
          onClose={() => setAsking(false)}
        >
          <p>{t("deleteWhy")}</p>
          <p class="bad">{t("deleteSure")}</p>
        </FormDialog>
      )}
    </section>
  );
}

function Account({ me, reload, onDeleted }: { me: Me; reload: () => void; onDeleted: () => void }) {
  const [signOuts, setSignOuts] = useState(0);
  const othersSignedOut = () => setSignOuts(signOuts + 1);
  return (
    <>
      <section class="panel account-card">
        <div>
          <h2>
            <bdi>{me.name}</bdi> <small class="soft">#{me.tag}</small>
          </h2>
          <p class="soft">
            {t("chips", { amount: chips(me.balance) })} ·{" "}
            {me.login === null ? t("guest") : t("signedInAs", { login: me.login })}
          </p>
        </div>
        <a class="button button-quiet" href="/evenings">
          {t("pastEvenings")}
        </a>
        <a class="button" href="/">
          {common("toLobby")}
        </a>
      </section>
      {me.banned && <p class="bad">{t("banned")}</p>}
      <Login me={me} onSaved={reload} />
      <Devices me={me} reload={reload} onOthersSignedOut={othersSignedOut} />
      <BotTokens key={signOuts} />
      <Deletion onDeleted={onDeleted} />
    </>
  );
}

export default function AccountPage() {
  const me = useAnswer<Me>("/api/me");
  const [deleted, setDeleted] = useState(false);
  const stranger = me.failure?.status === 401;
  const link = address.value.hash.slice(1);
  // Signing in changes whose notices this page owes.
  useEffect(askVisitor, [me.data?.id]);
  const onDeleted = () => {
    setDeleted(true);
    me.reload();
  };

  function content(known: Me | null) {
    if (link) return <Arrival token={link} me={known} onSignedIn={me.reload} />;
    if (known) return <Account key={known.id} me={known} reload={me.reload} onDeleted={onDeleted} />;
    return (
      <>
        {deleted && <p role="status">{t("deleted")}</p>}
        <SignIn onSignedIn={me.reload} />
      </>
    );
  }

  return (
    <Shell title={common("account")}>
      <div class="panels">{stranger ? content(null) : <Loaded answer={me}>{content}</Loaded>}</div>
    </Shell>
  );
}
