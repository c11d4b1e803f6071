import { useId } from "preact/hooks";
import { t } from "../../locales/en/chat";
import { t as common } from "../../locales/en/common";
import { type Emoji, MAX_CHAT_CHARACTERS } from "../../protocol/socket";
import type { Table } from "../../state/reduce";
import { Button } from "../Button";
import type { Talk } from "./talk";

const EMOJI: readonly Emoji[] = ["👏", "🔥", "😂", "😮", "😭", "🍀"];
const REFUSALS = [
  "muted",
  "chat_off",
  "blocked_word",
  "no_links",
  "slow_mode",
  "rate_limited",
  "not_signed_in",
  "unavailable",
  "unanswered",
  "unsent",
] as const;

function whySilent(table: Table | null) {
  if (table && !table.chat_on) return "chat_off";
  const seatless = table?.scoreboard || table?.tournament || table?.status === "closed";
  if (!table?.you) return table?.barred ?? (seatless ? "no_seat" : "not_signed_in");
  return table.you.muted ? "muted" : null;
}

/** `Composer` shows the reactions and the box to type in, or the reason why this person cannot speak. */
export function Composer({ talk }: { talk: Talk }) {
  const lengthId = useId();
  const silent = whySilent(talk.store.shown.value);
  if (silent) return <p class="chat-silent">{t(silent)}</p>;

  // The server counts code points, and `maxLength` would count an emoji twice.
  const count = [...talk.draft.value.trim()].length;
  const seconds = talk.store.shown.value?.club.slow_mode_seconds ?? 0;
  const most = MAX_CHAT_CHARACTERS;
  const refusal = REFUSALS.find((code) => code === talk.refusal.value);
  const problem =
    count > most
      ? t("too_long", { most })
      : refusal
        ? t(refusal, { seconds })
        : talk.refusal.value && common("failed");
  return (
    <>
      <fieldset class="chat-reactions" aria-label={t("reactions")}>
        {EMOJI.map((emoji) => (
          <button key={emoji} type="button" aria-label={t(emoji)} onClick={() => talk.react(emoji)}>
            {emoji}
          </button>
        ))}
      </fieldset>
      <form
        class="chat-form"
        onSubmit={(event) => {
          event.preventDefault();
          if (count <= most) talk.say();
        }}
      >
        <input
          dir="auto"
          autoComplete="off"
          enterKeyHint="send"
          aria-label={t("message")}
          aria-describedby={lengthId}
          aria-invalid={count > most}
          placeholder={t("say")}
          value={talk.draft.value}
          onInput={(event) => {
            talk.draft.value = event.currentTarget.value;
          }}
        />
        <span id={lengthId} class={count > most ? "chat-length bad" : "chat-length soft"}>
          <span aria-hidden="true">{`${count}/${most}`}</span>
          <span class="spoken">{t("length", { count, most })}</span>
        </span>
        <Button type="submit">{t("send")}</Button>
      </form>
      {problem && (
        <p class="chat-problem bad" role="alert">
          {problem}
        </p>
      )}
    </>
  );
}
