import { navigate } from "../../address";
import { t } from "../../locales/en/account";
import { t as common } from "../../locales/en/common";
import { api, isSignedIn } from "../../net/api";
import type { Me } from "../../protocol/api";
import { Form } from "../../ui/forms/Form";
import { LoginField, PasswordField } from "./Login";

export function signIn(fields: FormData): Promise<void> {
  return api("/api/session", "POST", Object.fromEntries(fields));
}

export function SignInFields() {
  return (
    <>
      <LoginField />
      <PasswordField name="password" label={t("password")} />
    </>
  );
}

/** `Replaces` shows what a device gives up by becoming another player. */
export function Replaces({ me }: { me: Me }) {
  return (
    <>
      <p>{t("replaces", { name: me.name })}</p>
      {me.login === null && <p class="bad">{t("replacesGuest", { name: me.name })}</p>}
    </>
  );
}

export function SignIn({ onSignedIn }: { onSignedIn: () => void }) {
  const submit = async (fields: FormData) => {
    // A player who has sat down in another tab meanwhile is shown, and not replaced without a warning.
    if (!(await isSignedIn())) await signIn(fields);
    onSignedIn();
  };
  return (
    <>
      <section class="panel">
        <h2>{t("signIn")}</h2>
        <p class="soft">{t("signInWhy")}</p>
        <Form action={t("signIn")} submit={submit}>
          <SignInFields />
        </Form>
      </section>
      <section class="panel">
        <h2>{t("newHere")}</h2>
        <p class="soft">{t("newHereWhy")}</p>
        <a class="button" href="/">
          {common("toLobby")}
        </a>
      </section>
    </>
  );
}

/** A device link waits for a tap, so that a scanner's preview does not use it up. */
export function Arrival({ token, me, onSignedIn }: { token: string; me: Me | null; onSignedIn: () => void }) {
  const leave = () => navigate("/account", { replace: true });
  const arrive = async () => {
    // The link waits for another tap if there is a player to warn about.
    if (!me && (await isSignedIn())) return onSignedIn();
    await api("/api/session/link", "POST", { token });
    onSignedIn();
    leave();
  };
  return (
    <section class="panel">
      <Form action={t("arrive")} submit={arrive} onCancel={leave}>
        <p>{t("arriveWhy")}</p>
        {me && <Replaces me={me} />}
      </Form>
    </section>
  );
}
