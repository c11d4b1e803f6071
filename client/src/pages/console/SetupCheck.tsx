import { useEffect, useState } from "preact/hooks";
import { t } from "../../locales/en/setupCheck";
import { useAnswer } from "../../net/useAnswer";
import type { HostedTable } from "../../protocol/console";
import type { SetupCheck as Checked } from "../../protocol/setup_check";
import { ROOT, socketAddress } from "../../root";
import { Button } from "../../ui/Button";
import { Loaded } from "../../ui/States";
import "./SetupCheck.css";

const SOCKET_PATIENCE_MS = 10_000;
const STYLES = { fine: "good", wrong: "bad", unknown: "soft" };

/** `useSocketWorks` watches a table for a moment. It is null until the table answers or the try fails. */
function useSocketWorks(table: HostedTable | undefined, attempt: number): boolean | null {
  const [works, setWorks] = useState<boolean | null>(null);
  const path = table && `/ws/tables/${table.id}?watch=1${table.code ? `&key=${table.code}` : ""}`;
  useEffect(() => {
    setWorks(null);
    if (!path) return;
    const socket = new WebSocket(socketAddress(path));
    const end = (result: boolean | null) => {
      clearTimeout(timer);
      socket.onmessage = socket.onclose = null;
      socket.close();
      setWorks(result);
    };
    const timer = setTimeout(() => end(false), SOCKET_PATIENCE_MS);
    socket.onmessage = () => end(true);
    socket.onclose = () => end(false);
    return () => end(null);
  }, [path, attempt]);
  return works;
}

function Line({ ok, children }: { ok: boolean | null; children: string }) {
  const state = ok === null ? "unknown" : ok ? "fine" : "wrong";
  return (
    <li data-state={state}>
      <b class={STYLES[state]}>{t(state)}</b>
      <span>{children}</span>
    </li>
  );
}

export function SetupCheck({ tables }: { tables: readonly HostedTable[] }) {
  const page = location.origin + ROOT;
  const answer = useAnswer<Checked>(`/api/console/setup?page=${encodeURIComponent(page)}`);
  const [attempt, setAttempt] = useState(0);
  const socketWorks = useSocketWorks(tables[0], attempt);
  const again = () => {
    setAttempt(attempt + 1);
    answer.reload();
  };
  return (
    <section class="panel">
      <h2>{t("title")}</h2>
      <Loaded answer={answer}>
        {({ checks }) => (
          <ul class="setup-checks" aria-live="polite">
            {checks.map(({ finding, ok, subject }) => (
              <Line key={finding} ok={ok}>
                {t(finding, { subject, page })}
              </Line>
            ))}
            <Line ok={socketWorks}>
              {t(socketWorks === null ? "sockets_trying" : socketWorks ? "sockets_ok" : "sockets_dropped")}
            </Line>
          </ul>
        )}
      </Loaded>
      <Button onClick={again}>{t("again")}</Button>
    </section>
  );
}
