import { computed, effect, signal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { HostAction } from "../../protocol/parts";
import type { ChatLine, ClientMessage, Reaction, ServerMessage } from "../../protocol/socket";
import type { TableStore } from "../../state/store";
import { isMuted } from "./mutes";

const MAX_NOTICES = 10;
const MAX_REACTIONS_SHOWN = 12;
const REACTION_MS = 3000;
const ANSWER_WITHIN_MS = 2000;

export type Entry = ChatLine | (HostAction & { type: "notice" });
export type Floating = Reaction & { serial: number };

/** `Sent` is a draft that has left this page, and has not come back as a line. */
interface Sent {
  draft: string;
  /** `earlier` holds the ids of the lines that were there before it. */
  earlier: readonly string[];
  /** `awaited` is false once the draft has been refused, or its connection has been replaced. */
  awaited: boolean;
}

/** `letters` returns a line without what the server tidies. */
const letters = (text: string) => text.normalize("NFC").replace(/[\s\p{Cc}]/gu, "");

/**
 * `Talk` holds what is said at one table. It outlives the chat's panel, so that nothing is missed while that
 * is shut.
 */
export class Talk {
  /** `draft` is what the player is typing. */
  readonly draft = signal("");
  /**
   * `refusal` is why the last line or reaction is not known to have arrived: an error's code, `unanswered` or
   * `unsent`.
   */
  readonly refusal = signal<string | null>(null);
  /**
   * `entries` are oldest first. Others may already know the cards, so their lines wait while this view has
   * one down.
   */
  readonly entries = computed<Entry[]>(() => {
    const table = this.store.shown.value;
    const heard = this.heard.value;
    const lines = (table?.chat ?? []).filter(
      ({ id, player }) => player.id === table?.you?.player.id || (heard.includes(id) && !isMuted(player)),
    );
    return [...lines, ...this.notices.value].sort((a, b) => a.at - b.at);
  });
  /** `unread` is how many entries have come from others since the chat was last in view. */
  readonly unread = computed(() => {
    const you = this.store.shown.value?.you?.player.id;
    const fresh = this.entries.value.filter(({ at }) => at > this.readUntil.value);
    return fresh.filter((entry) => entry.type === "notice" || entry.player.id !== you).length;
  });
  readonly reactions = signal<readonly Floating[]>([]);

  private readonly heard = signal<readonly string[]>([]);
  private readonly notices = signal<readonly Entry[]>([]);
  private readonly readUntil = signal(0);
  private readonly squeezing = computed(() => this.store.shown.value?.cards.some(({ card }) => !card));
  private heldReactions: Reaction[] = [];
  private sent: Sent | null = null;
  private serial = 0;

  constructor(readonly store: Pick<TableStore, "received" | "shown" | "subscribe" | "send">) {}

  /** `listen` follows the table's messages, and returns a function that stops doing so. */
  listen(): () => void {
    const stops = [
      this.store.subscribe((message) => this.hear(message)),
      effect(() => {
        const table = this.store.shown.value;
        if (!table || this.squeezing.value) return;
        if (!this.readUntil.peek()) this.readUntil.value = table.now;
        this.heard.value = table.chat.map(({ id }) => id);
        for (const reaction of this.heldReactions.splice(0)) this.float(reaction);
      }),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }

  /**
   * `say` sends the draft. It stays in the box until the table has it, since a dead socket takes it without a
   * word.
   */
  say(): void {
    const draft = this.draft.value;
    if (!draft.trim() || (this.sent?.awaited && draft.startsWith(this.sent.draft))) return;
    if (!this.send({ type: "chat", text: draft.trim() })) return;
    const sent = { draft, earlier: this.store.received.value?.chat.map(({ id }) => id) ?? [], awaited: true };
    this.sent = sent;
    setTimeout(() => {
      if (this.sent === sent && sent.awaited) this.refusal.value = "unanswered";
    }, ANSWER_WITHIN_MS);
  }

  react(emoji: Reaction["emoji"]): void {
    this.send({ type: "react", emoji });
  }

  markRead(): void {
    const latest = this.entries.peek().at(-1)?.at ?? 0;
    this.readUntil.value = Math.max(latest, this.readUntil.peek());
  }

  private send(message: ClientMessage): boolean {
    const sent = this.store.send(message);
    this.refusal.value = sent ? null : "unavailable";
    return sent;
  }

  private hear(message: ServerMessage): void {
    if (message.type === "host_acted") {
      // The new line has its player's present name, which replaces one that was changed or deleted.
      const { id, player } = message.entry;
      const others = this.notices.value
        .filter((notice) => notice.id !== id)
        .map((notice) => (player && notice.player?.id === player.id ? { ...notice, player } : notice));
      this.notices.value = [...others, { ...message.entry, type: "notice" as const }].slice(-MAX_NOTICES);
    } else if (message.type === "reaction" && !isMuted(message.player)) {
      const own = message.player.id === this.store.shown.value?.you?.player.id;
      if (own || !this.squeezing.value) this.float(message);
      else this.heldReactions = [...this.heldReactions, message].slice(-MAX_REACTIONS_SHOWN);
    } else if (message.type === "error" && (message.for === "chat" || message.for === "react")) {
      this.refusal.value = message.code;
      if (message.for === "chat" && this.sent) this.sent.awaited = false;
    } else if (message.type === "snapshot") {
      const failed = this.sent?.awaited || ["unavailable", "unsent"].includes(this.refusal.value ?? "");
      this.refusal.value = failed && this.draft.value ? "unsent" : null;
      if (this.sent) this.sent.awaited = false;
    }
    if (this.sent && (message.type === "chat" || message.type === "snapshot")) this.confirm(this.sent);
  }

  /**
   * `confirm` takes what was sent out of the box if the table has it, and leaves whatever has been typed
   * since.
   */
  private confirm({ draft, earlier }: Sent): void {
    const table = this.store.received.value;
    const arrived = table?.chat.some(
      ({ id, player, text }) =>
        player.id === table.you?.player.id && !earlier.includes(id) && letters(text) === letters(draft),
    );
    if (!arrived) return;
    this.sent = this.refusal.value = null;
    if (this.draft.value.startsWith(draft)) this.draft.value = this.draft.value.slice(draft.length);
  }

  private float(reaction: Reaction): void {
    const floating = { ...reaction, serial: this.serial++ };
    this.reactions.value = [...this.reactions.peek(), floating].slice(-MAX_REACTIONS_SHOWN);
    setTimeout(() => {
      this.reactions.value = this.reactions.peek().filter((other) => other !== floating);
    }, REACTION_MS);
  }
}

/** A page calls `useTalk` once, and hands the result to `Chat` and `FloatingReactions`. */
export function useTalk(store: TableStore): Talk {
  const talk = useMemo(() => new Talk(store), [store]);
  // The first messages may come before the first frame.
  useLayoutEffect(() => talk.listen(), [talk]);
  return talk;
}
