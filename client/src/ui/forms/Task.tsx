import { useEffect, useRef, useState } from "preact/hooks";
import { refusalSentence } from "../../i18n/refusal";
import { t } from "../../locales/en/forms";
import { isUnreachable, useServerBack } from "../../net/useServerBack";
import "./forms.css";

export interface Task {
  busy: boolean;
  problem?: Error;
  /** `run` does nothing while an earlier run is still going, so a double tap acts once. */
  run: (work: () => Promise<unknown>) => Promise<void>;
}

export function useTask(): Task {
  const [state, setState] = useState<Omit<Task, "run">>({ busy: false });
  const running = useRef(false);
  const run = async (work: () => Promise<unknown>) => {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false });
    } catch (problem) {
      setState({ busy: false, problem: problem as Error });
    }
    running.current = false;
  };
  return { ...state, run };
}

export function Problem({ problem }: { problem?: Error }) {
  const line = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    line.current?.scrollIntoView({ block: "nearest" });
  }, [problem]);
  const back = useServerBack(isUnreachable(problem) && problem);
  if (!problem) return null;
  if (back)
    return (
      <p class="soft" role="status">
        {t("serverBack")}
      </p>
    );
  return (
    <p ref={line} class="form-problem" role="alert">
      {refusalSentence(problem)}
    </p>
  );
}
