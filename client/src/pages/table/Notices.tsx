import { useEffect, useState } from "preact/hooks";
import { joinSentences } from "../../i18n/wording";
import { t as common } from "../../locales/common";
import { t } from "../../locales/table";
import { stakesOf } from "../../state/stakes";
import { type AtTable, payoutOn } from "./seat";
import { newsSentence, outcomeSentence, stakesPhrase } from "./sentences";
import "./Notices.css";

const NOTICE_MS = 5000;
const OWN_REQUESTS = ["fresh_stack", "deal", "new_shoe"];

/** What became of the player's chips. An accepted bet shows on the felt, so it is only spoken. */
export function Notices({ seat: { store, betting, sitting }, table }: AtTable) {
  const [notice, setNotice] = useState<{ text: string; bad?: boolean } | null>(null);
  const news = betting.news.value;
  const missed = sitting.missed.value;
  const paid = payoutOn(table);

  useEffect(() => {
    const shown = news && news.kind !== "accepted";
    setNotice(shown ? { text: newsSentence(news, table), bad: news.kind === "returned" } : null);
  }, [news]);

  useEffect(
    () =>
      store.subscribe((message) => {
        if (message.type !== "error" || !OWN_REQUESTS.includes(message.for ?? "")) return;
        setNotice({ text: message.code === "not_needed" ? t("not_needed") : message.message, bad: true });
      }),
    [store],
  );

  useEffect(() => {
    if (!notice) return;
    const timer = setTimeout(() => setNotice(null), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);

  const forget = () => {
    sitting.missed.value = null;
  };
  // It stays until it is dismissed or the player bets again, since a phone may wake long before its owner looks.
  useEffect(() => {
    if (betting.waiting.value) forget();
  }, [betting.waiting.value]);

  return (
    <div class="notices">
      <div aria-live="polite">
        {missed && (
          <p class="notice">
            {joinSentences([t("away"), stakesPhrase(stakesOf(missed.bets)), outcomeSentence(missed.bets)])}
            <button type="button" aria-label={common("close")} onClick={forget}>
              ✕
            </button>
          </p>
        )}
        {notice && <p class={notice.bad ? "notice notice-bad" : "notice"}>{notice.text}</p>}
      </div>
      <div class="spoken" aria-live="polite">
        {paid
          ? outcomeSentence(paid.bets)
          : betting.open.value &&
            table.you?.revision !== 0 &&
            news?.kind === "accepted" &&
            newsSentence(news, table)}
      </div>
    </div>
  );
}
