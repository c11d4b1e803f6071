import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { refusalSentence } from "../../i18n/refusal";
import { t } from "../../locales/en/table";
import { isUnreachable, useServerBack } from "../../net/useServerBack";
import { Button } from "../../ui/Button";
import "./NameForm.css";

interface Props {
  initial?: string;
  action: string;
  /** A failure's message is shown, and the name stays in the field. */
  submit: (name: string) => Promise<void>;
}

export function NameForm({ initial = "", action, submit }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState<Error>();
  useServerBack(isUnreachable(problem) && problem, () => setProblem(undefined));
  const busy = useRef(false);
  useLayoutEffect(() => {
    // The field takes the focus after a dialog around it has opened, since opening moves the focus.
    queueMicrotask(() => field.current?.focus({ preventScroll: true }));
  }, []);
  const send = async (event: Event) => {
    event.preventDefault();
    if (busy.current) return;
    busy.current = true;
    try {
      await submit(field.current?.value.trim() ?? "");
    } catch (failure) {
      setProblem(failure as Error);
      busy.current = false;
    }
  };
  return (
    <form class="name-form" onSubmit={send}>
      <input
        ref={field}
        type="text"
        name="name"
        defaultValue={initial}
        aria-label={t("yourName")}
        placeholder={t("yourName")}
        autocomplete="nickname"
        enterkeyhint="go"
        required
      />
      <Button kind="primary" type="submit">
        {action}
      </Button>
      {problem && (
        <p class="bad" role="alert">
          {refusalSentence(problem)}
        </p>
      )}
    </form>
  );
}
