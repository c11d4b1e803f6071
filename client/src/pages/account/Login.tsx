import { useState } from "preact/hooks";
import { t } from "../../locales/account";
import { t as common } from "../../locales/common";
import { api } from "../../net/api";
import { MIN_PASSWORD_CHARACTERS } from "../../protocol/account";
import type { Me } from "../../protocol/api";
import { Field, Form, FormDialog } from "../../ui/forms/Form";
import { Offer } from "../../ui/forms/Offer";

export function LoginField({ initial, hint }: { initial?: string; hint?: string }) {
  return (
    <Field label={t("login")} hint={hint}>
      {(control) => (
        <input
          {...control}
          name="login"
          defaultValue={initial}
          autocomplete="username"
          autocapitalize="none"
          spellcheck={false}
          required
        />
      )}
    </Field>
  );
}

export function PasswordField({ name, label, isNew }: { name: string; label: string; isNew?: boolean }) {
  return (
    <Field label={label} hint={isNew ? t("passwordHint", { least: MIN_PASSWORD_CHARACTERS }) : undefined}>
      {(control) => (
        <input
          {...control}
          type="password"
          name={name}
          autocomplete={isNew ? "new-password" : "current-password"}
          minLength={isNew ? MIN_PASSWORD_CHARACTERS : undefined}
          required
        />
      )}
    </Field>
  );
}

/** Adding a login and a password, or changing them. */
export function Login({ me, onSaved }: { me: Me; onSaved: () => void }) {
  const [changing, setChanging] = useState(false);
  const [saved, setSaved] = useState<string | null>(null);
  const save = async (fields: FormData) => {
    setSaved(null);
    setSaved((await api<Me>("/api/me/login", "PUT", Object.fromEntries(fields))).login);
    onSaved();
  };
  return (
    <section class="panel">
      <h2>{t(me.login === null ? "keep" : "loginAndPassword")}</h2>
      {me.login === null ? (
        <>
          <p class="soft">{t("keepWhy")}</p>
          <Form action={t("addLogin")} submit={save}>
            <LoginField hint={t("loginHint")} />
            <PasswordField name="password" label={t("password")} isNew />
          </Form>
        </>
      ) : (
        <Offer action={t("change")} why={t("changeWhy")} onClick={() => setChanging(true)} />
      )}
      <p class="account-news" role="status">
        {saved && t("saved", { login: saved })}
      </p>
      {changing && (
        <FormDialog
          title={t("change")}
          action={common("save")}
          submit={save}
          onClose={() => setChanging(false)}
        >
          <LoginField initial={me.login ?? ""} />
          <PasswordField name="current_password" label={t("currentPassword")} />
          <PasswordField name="password" label={t("newPassword")} isNew />
        </FormDialog>
      )}
    </section>
  );
}
