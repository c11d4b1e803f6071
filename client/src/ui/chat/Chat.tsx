import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { withKey } from "../../address";
import { withText } from "../../i18n/text";
import { personName } from "../../i18n/wording";
import { t } from "../../locales/en/chat";
import type { HostAction, Person } from "../../protocol/parts";
import type { ChatLine } from "../../protocol/socket";
import { visitor } from "../../state/visitor";
import { useInView } from "../../visibility";
import { ModerateButton } from "../club/Moderating";
import { PersonName } from "../PersonName";
import { Composer } from "./Composer";
import { mutes, setMuted } from "./mutes";
import type { Talk } from "./talk";
import "./Chat.css";

/** Someone who has scrolled further back than this is reading, and is left where they are. */
const FOLLOW_WITHIN_PX = 48;

/** The host seldom acts, so the words for it are not part of the table's script. */
const hostWords = signal<typeof import("../hostAction") | null>(null);

function Notice({ entry }: { entry: HostAction }) {
  useEffect(() => {
    withText(import("../hostAction")).then(
      (words) => {
        hostWords.value = words;
      },
      () => {},
    );
  }, []);
  return (
    <p class="chat-notice" data-action={entry.action}>
      <b>{t(entry.role === "stream" ? "host" : entry.role)}</b>{" "}
      {hostWords.value?.actionSentence(entry) ?? t("acted")}{" "}
      <a href={withKey("/log")} target="_blank" rel="noopener">
        {t("log")}
      </a>
    </p>
  );
}

interface LineProps {
  line: ChatLine;
  own: boolean;
  company: readonly Person[];
  onMute: () => void;
}

function Line({ line, own, company, onMute }: LineProps) {
  return (
    <div class={own ? "chat-line chat-own" : "chat-line"}>
      <span class="chat-who">
        <PersonName person={line.player} company={company} />
        <ModerateButton person={line.player} line={line} />
        {!own && !visitor.value?.role && (
          <button
            type="button"
            aria-label={t("muteName", { name: personName(line.player, company) })}
            onClick={onMute}
          >
            {t("mute")}
          </button>
        )}
      </span>
      <p dir="auto">{line.text}</p>
    </div>
  );
}

/**
 * `Chat` shows a table's chat, the host's notices and the quick reactions. It fills the height that it is
 * given.
 */
export function Chat({ talk }: { talk: Talk }) {
  const table = talk.store.shown.value;
  const entries = talk.entries.value;
  const log = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const inView = useInView(log);
  const latest = entries.at(-1)?.id;

  useLayoutEffect(() => {
    if (following.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [latest, inView, hostWords.value]);
  useEffect(() => {
    if (inView) talk.markRead();
  }, [talk, latest, inView]);

  const company = [...(table?.crowd.players ?? []), ...(table?.chat ?? []).map(({ player }) => player)];
  const mutedHere = mutes.value.flatMap(({ id }) => company.find((person) => person.id === id) ?? []);
  const mute = (person: Person, muted: boolean) => {
    setMuted(person, muted);
    // The button that was pressed is about to go.
    log.current?.focus();
  };

  return (
    <div class="chat">
      <div
        ref={log}
        class="chat-log"
        role="log"
        aria-label={t("chat")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          following.current = scrollHeight - scrollTop - clientHeight < FOLLOW_WITHIN_PX;
        }}
      >
        {!entries.length && <p class="chat-quiet">{t("quiet")}</p>}
        {entries.map((entry) =>
          entry.type === "notice" ? (
            <Notice key={entry.id} entry={entry} />
          ) : (
            <Line
              key={entry.id}
              line={entry}
              own={entry.player.id === table?.you?.player.id}
              company={company}
              onMute={() => mute(entry.player, true)}
            />
          ),
        )}
      </div>
      {mutedHere.length > 0 && (
        <p class="chat-mutes">
          {t("mutedByYou")}
          {mutedHere.map((person) => (
            <button key={person.id} type="button" onClick={() => mute(person, false)}>
              <u>{t("unmute")}</u> <PersonName person={person} company={company} />
            </button>
          ))}
        </p>
      )}
      <Composer talk={talk} />
    </div>
  );
}
