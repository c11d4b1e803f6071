import { chips, dateTime, signedChips } from "../../i18n/format";
import { t } from "../../locales/en/history";
import type { HistoryLine } from "../../protocol/api";
import { Figure } from "../../ui/Figure";
import { InPlay } from "./RoundRow";

/**
 * `IssueRow` shows chips that came from the bank or went back to it, which count as neither a win nor a loss.
 */
export function IssueRow({ line }: { line: HistoryLine }) {
  return (
    <div class="issue-row">
      <div class="round-row-title">
        <b>
          {t(
            line.kind === "grant" && line.change < 0
              ? "grantTakenBack"
              : (line.kind as Exclude<HistoryLine["kind"], "round">),
          )}
        </b>
        <p class="soft">{dateTime(line.at)}</p>
      </div>
      <dl class="round-row-own">
        <Figure name={t("change")}>{signedChips(line.change)}</Figure>
        <Figure name={t("balance")}>{chips(line.balance_after)}</Figure>
      </dl>
      <InPlay amount={line.in_play} />
    </div>
  );
}
