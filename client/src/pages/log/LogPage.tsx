import { withKey } from "../../address";
import { dateTime } from "../../i18n/format";
import { t as roles } from "../../locales/en/chat";
import { t as common } from "../../locales/en/common";
import { t } from "../../locales/en/log";
import type { HostAction } from "../../protocol/parts";
import { actionSentence } from "../../ui/hostAction";
import { Shell } from "../../ui/Shell";
import { Paged } from "../history/Paged";
import "../history/history.css";
import "./LogPage.css";

const LINES_A_PAGE = 50;

export default function LogPage() {
  return (
    <Shell title={common("hostLog")}>
      <p>{t("lead")}</p>
      <p class="soft">{t("privately")}</p>
      <Paged<HostAction>
        path="/api/log"
        limit={LINES_A_PAGE}
        class="log panel"
        empty={<p>{t("empty")}</p>}
        more={t("older")}
      >
        {(line) => (
          <>
            <time dateTime={new Date(line.at).toISOString()}>{dateTime(line.at)}</time>
            <p>
              <b class="log-role">{roles(line.role === "stream" ? "host" : line.role)}</b>{" "}
              {actionSentence(line)}{" "}
              {line.action === "end_shoe" && (
                <a href={withKey(`/shoes/${line.details.shoe}`)}>{t("audit")}</a>
              )}
            </p>
          </>
        )}
      </Paged>
    </Shell>
  );
}
