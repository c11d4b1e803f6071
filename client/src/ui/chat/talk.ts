import { computed, effect, signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import type { HostAction } from "../../protocol/parts";
import type { ChatLine, ClientMessage, Reaction, ServerMessage } from "../../protocol/socket";
import type { TableStore } from "../../state/store";
import { isMuted } from "./mutes";

const MAX_NOTICES = 10;
const MAX_REACTIONS_SHOWN = 12;
const REACTION_MS = 3000;

export type Entry = ChatLine | (HostAction & { type: "notice" });
export type Floating = Reaction & { serial: number };

/** What is said at one table. It outlives the chat's panel, so that nothing is missed while that is shut. */
export class Talk {
  /** What the player is typing. */
  readonly draft = signal("");
  /** The code of the error that the last line or reaction met. */
  readonly refusal = signal<string | null>(null);
  /** Oldest first. Others may already know the cards, so their lines wait while this view has one down. */
  readonly entries = computed<Entry[]>(() => {
    const table = this.store.shown.value;
    const heard = this.heard.value;
    const lines = (table?.chat ?? []).filter(
      ({ id, player }) => player.id === table?.you?.player.id || (heard.includes(id) && !isMuted(player)),
    );
    return [...lines, ...this.notices.value].sort((a, b) => a.at - b.at);
  });
  /** How many entries have come from others since the chat was last in view. */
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
  private sent = "";
  private serial = 0;

  constructor(readonly store: TableStore) {}

  /** Returns the way to stop. */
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

  /** Send the draft. It comes back if the server refuses it. */
  say(): void {
    const text = this.draft.value.trim();
    if (!text || !this.send({ type: "chat", text })) return;
    this.sent = text;
    this.draft.value = "";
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
      const others = this.notices.value.filter(({ id }) => id !== message.entry.id);
      this.notices.value = [...others, { ...message.entry, type: "notice" as const }].slice(-MAX_NOTICES);
    } else if (message.type === "reaction" && !isMuted(message.player)) {
      const own = message.player.id === this.store.shown.value?.you?.player.id;
      if (own || !this.squeezing.value) this.float(message);
      else this.heldReactions = [...this.heldReactions, message].slice(-MAX_REACTIONS_SHOWN);
    } else if (message.type === "error" && (message.for === "chat" || message.for === "react")) {
      this.refusal.value = message.code;
      if (message.for === "chat") this.draft.value ||= this.sent;
    } else if (message.type === "snapshot") this.refusal.value = null;
  }

  private float(reaction: Reaction): void {
    const floating = { ...reaction, serial: this.serial++ };
    this.reactions.value = [...this.reactions.peek(), floating].slice(-MAX_REACTIONS_SHOWN);
    setTimeout(() => {
      this.reactions.value = this.reactions.peek().filter((other) => other !== floating);
    }, REACTION_MS);
  }
}

/** Call once in the page, and hand it to `Chat` and `FloatingReactions`. */
export function useTalk(store: TableStore): Talk {
  const talk = useMemo(() => new Talk(store), [store]);
  useEffect(() => talk.listen(), [talk]);
  return talk;
}
