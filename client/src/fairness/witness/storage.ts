/** This file holds the witness's storage, which every tab of the origin shares. */
import { STORAGE_PREFIX } from "../../root";
import { merge, type ShoeRecord } from "../shoeRecord";

export const MAX_SHOES_KEPT = 24;
/** Shoes with a failure are evidence, so the latest few outlive the rest. */
export const MAX_FAILED_SHOES_KEPT = 8;
const MAX_SHOES_IN_MEMORY = 4;
const MAX_KEYS_KEPT = 8;

const SHOE_PREFIX = `${STORAGE_PREFIX}witness.shoe.`;
const FORGOTTEN_UNTIL = `${STORAGE_PREFIX}witness.forgottenUntil`;
const KEYS = `${STORAGE_PREFIX}witness.keys`;

export type KeyValueStore = Pick<Storage, "getItem" | "setItem" | "removeItem" | "key" | "length">;

/** `browserStore` returns null where the browser blocks storage. */
export function browserStore(): KeyValueStore | null {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

export class WitnessStorage {
  private readonly store: KeyValueStore | null;
  private readonly clock: () => number;
  /** Tabs can overwrite each other and storage can fail, so each tab also holds its own copy. */
  private readonly memory = new Map<string, ShoeRecord>();

  constructor(store: KeyValueStore | null, clock: () => number = Date.now) {
    this.store = store;
    this.clock = clock;
  }

  /** `read` returns all that this tab and the others know of a shoe. */
  read(shoe: string): ShoeRecord | null {
    const stored = this.stored(SHOE_PREFIX + shoe);
    const own = this.memory.get(shoe);
    // Another tab may have sent this copy's seeds, and the record of that may be among what is forgotten.
    if (own && own.touched_at < this.forgottenUntil()) {
      for (const [pledge, { sent }] of Object.entries(own.seeds)) if (!sent) delete own.seeds[pledge];
    }
    if (own && stored) merge(own, stored);
    return own ?? stored;
  }

  /** `all` returns every shoe's record, oldest first. */
  all(): ShoeRecord[] {
    const shoes = new Set(this.memory.keys());
    for (let place = 0; place < (this.store?.length ?? 0); place++) {
      const key = this.store?.key(place);
      if (key?.startsWith(SHOE_PREFIX)) shoes.add(key.slice(SHOE_PREFIX.length));
    }
    return [...shoes].flatMap((shoe) => this.read(shoe) ?? []).sort((a, b) => a.touched_at - b.touched_at);
  }

  /** `write` stores a record, and says whether it reached storage that outlives the page. */
  write(shoeRecord: ShoeRecord): boolean {
    const fresh = shoeRecord.touched_at === 0;
    shoeRecord.touched_at = this.clock();
    this.memory.delete(shoeRecord.shoe);
    this.memory.set(shoeRecord.shoe, shoeRecord);
    for (const shoe of [...this.memory.keys()].slice(0, -MAX_SHOES_IN_MEMORY)) this.memory.delete(shoe);
    for (const old of fresh ? this.expendable(shoeRecord).slice(0, 1 - MAX_SHOES_KEPT) : []) {
      this.memory.delete(old.shoe);
      this.forget(old, shoeRecord.touched_at);
    }
    const key = SHOE_PREFIX + shoeRecord.shoe;
    const text = JSON.stringify(shoeRecord);
    if (this.put(key, text)) return true;
    for (const old of this.store ? this.expendable(shoeRecord) : []) {
      if (old.failures.length > 0) break;
      this.forget(old, shoeRecord.touched_at);
      if (this.put(key, text)) return true;
    }
    return false;
  }

  /** `keys` returns the server's keys that this browser has met, the latest last. */
  keys(): string[] {
    return this.store?.getItem(KEYS)?.split(" ") ?? [];
  }

  addKey(key: string): void {
    this.put(KEYS, [...this.keys().filter((other) => other !== key), key].slice(-MAX_KEYS_KEPT).join(" "));
  }

  /** `expendable` returns the other shoes, in the order in which they may be forgotten. */
  private expendable(kept: ShoeRecord): ShoeRecord[] {
    const others = this.all().filter(({ shoe }) => shoe !== kept.shoe);
    const evidence = others.filter(({ failures }) => failures.length > 0).slice(-MAX_FAILED_SHOES_KEPT);
    return [...others.filter((other) => !evidence.includes(other)), ...evidence];
  }

  private forget({ shoe, touched_at }: ShoeRecord, now: number): void {
    this.store?.removeItem(SHOE_PREFIX + shoe);
    // The stored time is never later than now, or a clock that was put back would stop all seeding.
    this.put(FORGOTTEN_UNTIL, String(Math.min(now, Math.max(touched_at, this.forgottenUntil()))));
  }

  private forgottenUntil(): number {
    return Number(this.store?.getItem(FORGOTTEN_UNTIL)) || 0;
  }

  private put(key: string, text: string): boolean {
    try {
      this.store?.setItem(key, text);
      return this.store !== null;
    } catch {
      return false;
    }
  }

  private stored(key: string): ShoeRecord | null {
    const text = this.store?.getItem(key);
    if (!text) return null;
    try {
      const stored = JSON.parse(text);
      const lists = [stored.bets, stored.failures, stored.cautions];
      if (stored.facts && stored.rounds && stored.seeds && lists.every(Array.isArray)) return stored;
    } catch {
      // The entry is damaged, and is removed below like any other of the wrong shape.
    }
    this.store?.removeItem(key);
    return null;
  }
}
