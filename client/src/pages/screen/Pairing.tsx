import { useEffect, useState } from "preact/hooks";
import { address, navigate } from "../../address";
import { t as common } from "../../locales/en/common";
import { t } from "../../locales/en/screen";
import { api } from "../../net/api";
import type { ScreenAccess } from "../../protocol/console";
import { remembered } from "../../remembered";
import { Shell } from "../../ui/Shell";
import { Empty, Loading, NotFound } from "../../ui/States";
import "./Pairing.css";

const ASK_EVERY_MS = 2000;

const isSecret = (value: unknown) => typeof value === "string" && /^[0-9a-f]{32}$/.test(value);

/** `own` holds this browser's own secret, and by table those that came in the host's links. */
const own = remembered("screenSecret", "", isSecret);
const given = remembered<[string, string][]>("screenLinks", [], Array.isArray);

/** `useLinkSecret` moves the secret of the host's link out of the address, where the room could read it. */
export function useLinkSecret(table: string): void {
  const { pathname, search, hash } = address.value;
  useEffect(() => {
    if (!isSecret(hash.slice(1))) return;
    given.value = [...new Map(given.value).set(table, hash.slice(1))];
    navigate(pathname + search, { replace: true });
  }, [table, hash]);
}

function askIn(table: string): Promise<ScreenAccess> {
  own.value ||= Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) =>
    (byte % 16).toString(16),
  ).join("");
  return api("/api/screens", "POST", { table, own: own.value, given: new Map(given.value).get(table) });
}

/**
 * `PairingPrompt` is shown on a screen without the table's key. It asks until it is let in, and shows the code by
 * which the host does that.
 */
export function PairingPrompt({ table, onAdmitted }: { table: string; onAdmitted: () => void }) {
  const [code, setCode] = useState<string | null>();
  useEffect(() => {
    let wanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const ask = async () => {
      const access = await askIn(table).catch(() => null);
      if (!wanted) return;
      if (access?.admitted) {
        navigate(address.value.pathname + (access.key ? `?key=${access.key}` : ""), { replace: true });
        return onAdmitted();
      }
      setCode((shown) => access?.code ?? shown ?? null);
      timer = setTimeout(ask, ASK_EVERY_MS);
    };
    ask();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [table]);

  if (code === undefined) return <Loading />;
  return (
    <Shell title={common("notFound")}>
      {code ? (
        <Empty>
          <p class="pairing-why">{t("shutOut")}</p>
          <b class="pairing-code" translate={false}>
            {code.replace(/.{4}/, "$& ")}
          </b>
          <a class="button" href="/">
            {common("toLobby")}
          </a>
        </Empty>
      ) : (
        <NotFound />
      )}
    </Shell>
  );
}
