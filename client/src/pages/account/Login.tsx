import { useState } from "preact/hooks";
import { t } from "../../locales/en/account";
import { t as common } from "../../locales/en/common";
import { api } from "../../net/api";
import { MIN_PASSWORD_CHARACTERS } from "../../protocol/account";
import type { Me } from "../../protocol/api";
import { askVisitor, visitor } from "../../state/visitor";
import { Check, Form, FormDialog, Input } from "../../ui/forms/Form";
import { Offer } from "../../ui/forms/Offer";

export function LoginField({ initial, hint }: { initial?: string; hint?: string }) {
  return (
    <Input
      label={t("login")}
      hint={hint}
      name="login"
      defaultValue={initial}
      autocomplete="username"
      autocapitalize="none"
      spellcheck={false}
      required
    />
  );
}

interface PasswordProps {
  name: string;
  label: string;
  hint?: string;
  isNew?: boolean;
  shown?: boolean;
}

export function PasswordField({ name, label, hint, isNew, shown }: PasswordProps) {
  return (
    <Input
      label={label}
      hint={hint}
      {...(shown ? { type: "text" } : { type: "password" })}
      name={name}
      autocomplete={isNew ? "new-password" : "current-password"}
      autocapitalize="none"
      spellcheck={false}
      minLength={isNew ? MIN_PASSWORD_CHARACTERS : undefined}
      required
    />
  );
}

/** Only the host can help with a lost password, so a new one is either seen or typed twice. */
function NewPassword({ label }: { label: string }) {
  const [shown, setShown] = useState(false);
  const hint = t("passwordHint", { least: MIN_PASSWORD_CHARACTERS });
  return (
    <>
      <PasswordField name="password" label={label} hint={hint} shown={shown} isNew />
      {!shown && <PasswordField name="again" label={t("typeAgain")} isNew />}
      <Check label={t("showTyping")} checked={shown} onChange={() => setShown(!shown)} />
    </>
  );
}

/** `Login` is the form that adds a login and a password, or changes them. */
export function Login({ me, onSaved }: { me: Me; onSaved: () => void }) {
  const [changing, setChanging] = useState(false);
  const [saved, setSaved] = useState<string | null>(null);
  const recovering = visitor.value?.recovery?.may_set_password;
  const save = async (fields: FormData) => {
    setSaved(null);
    const { again, ...credentials } = Object.fromEntries(fields);
    if (again !== undefined && again !== credentials.password) throw new Error(t("passwordsDiffer"));
    setSaved((await api<Me>("/api/me/login", "PUT", credentials)).login);
    askVisitor();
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
            <NewPassword label={t("password")} />
          </Form>
        </>
      ) : recovering ? (
        <>
          <p class="soft">{t("setPasswordWhy")}</p>
          <Form action={t("setPassword")} submit={save}>
            <LoginField initial={me.login} />
            <NewPassword label={t("newPassword")} />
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
          <NewPassword label={t("newPassword")} />
        </FormDialog>
      )}
    </section>
  );
}
