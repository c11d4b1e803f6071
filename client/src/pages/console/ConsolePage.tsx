import { useEffect } from "preact/hooks";
import { address, navigate, query } from "../../address";
import { t } from "../../locales/en/console";
import { isShutOut, usePolled } from "../../net/usePolled";
import type { Overview } from "../../protocol/console";
import { useTask } from "../../ui/forms/Task";
import { Shell } from "../../ui/Shell";
import { Loaded } from "../../ui/States";
import { Tournaments } from "../tournament/host/Tournaments";
import { Access, HostSignIn, openConsole } from "./Access";
import { Books } from "./Books";
import { ClubSection } from "./Club";
import { Evening } from "./Evening";
import { Players } from "./Players";
import { SetupCheck } from "./SetupCheck";
import { Tables } from "./Tables";
import "./ConsolePage.css";

const SECTIONS = ["tables", "tournaments", "players", "club", "books", "devices", "setup"] as const;

function Console({ overview, reload }: { overview: Overview; reload: () => void }) {
  const section = SECTIONS.find((name) => name === query("section")) ?? "tables";
  return (
    <>
      <nav class="console-sections" aria-label={t("sections")}>
        {SECTIONS.map((name) => (
          <a
            key={name}
            href={`/console?section=${name}`}
            aria-current={name === section ? "page" : undefined}
          >
            {t(name)}
          </a>
        ))}
      </nav>
      {section === "tables" && <Evening overview={overview} reload={reload} />}
      {section === "tables" && <Tables overview={overview} reload={reload} />}
      {section === "tournaments" && <Tournaments overview={overview} />}
      {section === "players" && <Players />}
      {section === "club" && <ClubSection />}
      {section === "books" && <Books />}
      {section === "setup" && <SetupCheck tables={overview.tables} />}
      {section === "devices" && <Access reload={reload} />}
      <p class="soft console-note">
        {t("public")} <a href="/log">{t("log")}</a>
      </p>
    </>
  );
}

export default function ConsolePage() {
  const link = address.value.hash.slice(1);
  const overview = usePolled<Overview>(link ? null : "/api/console");
  const entering = useTask();

  // A host who opens their spent link again is still let in, by their cookie.
  useEffect(() => {
    if (link) entering.run(() => openConsole(link)).then(() => navigate("/console", { replace: true }));
  }, [link]);

  return (
    <Shell title={t("title")}>
      <div class="panels">
        {isShutOut(overview) ? (
          <HostSignIn problem={entering.problem} onOpened={overview.reload} />
        ) : (
          <>
            {overview.data && overview.failure && (
              <p class="bad" role="alert">
                {t("stale")}
              </p>
            )}
            <Loaded answer={overview}>
              {(data) => <Console overview={data} reload={overview.reload} />}
            </Loaded>
          </>
        )}
      </div>
    </Shell>
  );
}
