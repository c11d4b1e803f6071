/** This file holds the witness's storage, which every tab of the origin shares. */
import { absorb, type Testimony } from "../shoeRecord";

export const MAX_SHOES_KEPT = 24;
/** Shoes with a failure are evidence, so the latest few outlive the rest. */
export const MAX_FAILED_SHOES_KEPT = 8;
const MAX_SHOES_IN_MEMORY = 4;
const MAX_KEYS_KEPT = 8;

const SHOE_PREFIX = "baccarat.witness.shoe.";
const FORGOTTEN_UNTIL = "baccarat.witness.forgottenUntil";
const KEYS = "baccarat.witness.keys";

export type Pages = Pick<Storage, "getItem" | "setItem" | "removeItem" | "key" | "length">;

/** `browserPages` returns null where the browser blocks storage. */
export function browserPages(): Pages | null {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

export class Notebook {
  private readonly pages: Pages | null;
  private readonly clock: () => number;
  /** Tabs can overwrite each other and storage can fail, so each tab also holds its own copy. */
  private readonly memory = new Map<string, Testimony>();

  constructor(pages: Pages | null, clock: () => number = Date.now) {
    this.pages = pages;
    this.clock = clock;
  }

  /** `read` returns all that this tab and the others know of a shoe. */
  read(shoe: string): Testimony | null {
    const stored = this.stored(SHOE_PREFIX + shoe);
    const own = this.memory.get(shoe);
    // Another tab may have sent this copy's seeds, and the record of that may be among what is forgotten.
    if (own && own.touched_at < this.forgottenUntil()) {
      for (const [pledge, { sent }] of Object.entries(own.seeds)) if (!sent) delete own.seeds[pledge];
    }
    if (own && stored) absorb(own, stored);
    return own ?? stored;
  }

  /** `all` returns every shoe's record, oldest first. */
  all(): Testimony[] {
    const shoes = new Set(this.memory.keys());
    for (let place = 0; place < (this.pages?.length ?? 0); place++) {
      const key = this.pages?.key(place);
      if (key?.startsWith(SHOE_PREFIX)) shoes.add(key.slice(SHOE_PREFIX.length));
    }
    return [...shoes].flatMap((shoe) => this.read(shoe) ?? []).sort((a, b) => a.touched_at - b.touched_at);
  }

  /** `write` stores a record, and says whether it reached storage that outlives the page. */
  write(testimony: Testimony): boolean {
    const fresh = testimony.touched_at === 0;
    testimony.touched_at = this.clock();
    this.memory.delete(testimony.shoe);
    this.memory.set(testimony.shoe, testimony);
    for (const shoe of [...this.memory.keys()].slice(0, -MAX_SHOES_IN_MEMORY)) this.memory.delete(shoe);
    for (const old of fresh ? this.expendable(testimony).slice(0, 1 - MAX_SHOES_KEPT) : []) {
      this.memory.delete(old.shoe);
      this.forget(old, testimony.touched_at);
    }
    const key = SHOE_PREFIX + testimony.shoe;
    const text = JSON.stringify(testimony);
    if (this.put(key, text)) return true;
    for (const old of this.pages ? this.expendable(testimony) : []) {
      if (old.failures.length > 0) break;
      this.forget(old, testimony.touched_at);
      if (this.put(key, text)) return true;
    }
    return false;
  }

  /** `keys` returns the server's keys that this browser has met, the latest last. */
  keys(): string[] {
    return this.pages?.getItem(KEYS)?.split(" ") ?? [];
  }

  addKey(key: string): void {
    this.put(KEYS, [...this.keys().filter((other) => other !== key), key].slice(-MAX_KEYS_KEPT).join(" "));
  }

  /** `expendable` returns the other shoes, in the order in which they may be forgotten. */
  private expendable(kept: Testimony): Testimony[] {
    const others = this.all().filter(({ shoe }) => shoe !== kept.shoe);
    const evidence = others.filter(({ failures }) => failures.length > 0).slice(-MAX_FAILED_SHOES_KEPT);
    return [...others.filter((other) => !evidence.includes(other)), ...evidence];
  }

  private forget({ shoe, touched_at }: Testimony, now: number): void {
    this.pages?.removeItem(SHOE_PREFIX + shoe);
    // The stored time is never later than now, or a clock that was put back would stop all seeding.
    this.put(FORGOTTEN_UNTIL, String(Math.min(now, Math.max(touched_at, this.forgottenUntil()))));
  }

  private forgottenUntil(): number {
    return Number(this.pages?.getItem(FORGOTTEN_UNTIL)) || 0;
  }

  private put(key: string, text: string): boolean {
    try {
      this.pages?.setItem(key, text);
      return this.pages !== null;
    } catch {
      return false;
    }
  }

  private stored(key: string): Testimony | null {
    const text = this.pages?.getItem(key);
    if (!text) return null;
    try {
      const stored = JSON.parse(text);
      const lists = [stored.bets, stored.failures, stored.cautions];
      if (stored.facts && stored.rounds && stored.seeds && lists.every(Array.isArray)) return stored;
    } catch {
      // The entry is damaged, and is removed below like any other of the wrong shape.
    }
    this.pages?.removeItem(key);
    return null;
  }
}
