import { useEffect, useState } from "preact/hooks";
import { joinSentences } from "../../i18n/wording";
import { t as club } from "../../locales/en/club";
import { t as common } from "../../locales/en/common";
import { t } from "../../locales/en/table";
import { stakesOf } from "../../state/stakes";
import { Announcement } from "../../ui/club/Announcement";
import { type AtTable, payoutOn } from "./seat";
import { betOutcomeSentence, outcomeSentence, stakesPhrase } from "./sentences";
import "./Notices.css";

const NOTICE_MS = 5000;
const OWN_REQUESTS = ["fresh_stack", "deal", "new_shoe"];

/**
 * `Away` shows the host's announcement, and the round that the player missed. These notices last, so they have
 * a row of their own and cover nothing.
 */
function Away({ seat: { absence }, table }: AtTable) {
  const missed = absence.missed.value;
  return (
    <div class="away" aria-live="polite">
      <Announcement club={table.club} />
      {missed && (
        <p class="notice">
          {joinSentences([t("away"), stakesPhrase(stakesOf(missed.bets)), outcomeSentence(missed.bets)])}
          <button type="button" aria-label={common("close")} onClick={() => absence.dismiss()}>
            ✕
          </button>
        </p>
      )}
    </div>
  );
}

/**
 * `Notices` shows what became of the player's chips. An accepted bet shows on the felt, so it is only spoken.
 */
export function Notices({ seat, table }: AtTable) {
  const { store, betting } = seat;
  const [notice, setNotice] = useState<{ text: string; bad?: boolean } | null>(null);
  const news = betting.news.value;
  const paid = payoutOn(table);

  useEffect(() => {
    if (news?.kind === "accepted") return;
    setNotice(news && { text: betOutcomeSentence(news, table), bad: news.kind !== "stands" });
  }, [news]);

  useEffect(
    () =>
      store.subscribe((message) => {
        if (message.type !== "error" || !OWN_REQUESTS.includes(message.for ?? "")) return;
        const known: Record<string, string> = {
          not_needed: t("not_needed"),
          no_fresh_stacks: club("noFreshStacks"),
        };
        setNotice({ text: known[message.code] ?? message.message, bad: true });
      }),
    [store],
  );

  useEffect(() => {
    if (!notice) return;
    const timer = setTimeout(() => setNotice(null), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);

  return (
    <>
      <Away seat={seat} table={table} />
      <div class="notices">
        <div aria-live="polite">
          {notice && <p class={notice.bad ? "notice notice-bad" : "notice"}>{notice.text}</p>}
        </div>
        <div class="spoken" aria-live="polite">
          {paid
            ? outcomeSentence(paid.bets)
            : betting.open.value &&
              table.you?.revision !== 0 &&
              news?.kind === "accepted" &&
              betOutcomeSentence(news, table)}
        </div>
      </div>
    </>
  );
}
