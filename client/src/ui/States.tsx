import type { ComponentChildren } from "preact";
import { t } from "../locales/en/common";
import type { Answer } from "../net/useAnswer";
import { Button } from "./Button";
import "./States.css";

export function Loading() {
  return (
    <div class="state state-loading" role="status">
      <span class="state-chip" />
      {t("loading")}
    </div>
  );
}

export function Empty({ children }: { children: ComponentChildren }) {
  return <div class="state">{children}</div>;
}

export function Failed({ message, retry }: { message: string; retry?: () => void }) {
  return (
    <div class="state" role="alert">
      <p class="bad">{message}</p>
      {retry && <Button onClick={retry}>{t("retry")}</Button>}
    </div>
  );
}

/** `ToLobby` stands where there is nothing else to show, and says why. */
export function ToLobby({ why }: { why: string }) {
  return (
    <>
      <p>{why}</p>
      <a class="button button-primary" href="/">
        {t("toLobby")}
      </a>
    </>
  );
}

export function NotFound({ why = t("notFoundWhy") }: { why?: string }) {
  return (
    <Empty>
      <ToLobby why={why} />
    </Empty>
  );
}

/** `Loaded` shows an answer's loading, not-found and failed states, and `children` once it has come. */
export function Loaded<T>({
  answer,
  children,
}: {
  answer: Answer<T>;
  children: (data: T) => ComponentChildren;
}) {
  if (answer.data !== undefined) return <>{children(answer.data)}</>;
  if (!answer.failure) return <Loading />;
  if (answer.failure.status === 404) return <NotFound />;
  return <Failed message={answer.failure.message} retry={answer.reload} />;
}
