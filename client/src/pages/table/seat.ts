import { computed, signal } from "@preact/signals";
import { remembered } from "../../remembered";
import { Absence } from "../../state/absence";
import { Asking } from "../../state/asking";
import { Betting } from "../../state/betting";
import type { Table } from "../../state/reduce";
import { Sitting } from "../../state/sitting";
import { trayChips } from "../../state/stakes";
import type { TableStore } from "../../state/store";

export const wantsSqueeze = remembered("squeeze", true);
export const wantsShortcuts = remembered("shortcuts", true);

/** A new player's chip is the tray's second: worth playing, and far from the maximum. */
const FIRST_CHIP = 1;
const MOST_YET_TO_ASK = 12;
const CARDS_IN_A_DECK = 52;

export type Panel =
  | "menu"
  | "shoe"
  | "people"
  | "result"
  | "pays"
  | "roads"
  | "chat"
  | "invite"
  | "rename"
  | "colour"
  | "leave";

/** `takeSeat` returns all that the table page knows beyond the table itself. */
export function takeSeat(store: TableStore) {
  const betting = new Betting(store);
  const chosen = signal<number | null>(null);
  const tray = computed(() => (store.received.value ? trayChips(store.received.value) : []));
  const chip = computed(
    () => tray.value.find((value) => value === chosen.value) ?? tray.value[FIRST_CHIP] ?? tray.value[0] ?? 0,
  );
  const faceDown = computed(() => store.shown.value?.cards.filter(({ card }) => !card) ?? []);
  const asking = new Asking(store, betting);
  const panel = signal<Panel | null>(null);
  return {
    store,
    betting,
    asking,
    sitting: new Sitting(store),
    absence: new Absence(store),
    tray,
    chip,
    faceDown,
    panel,
    /** `newGuest` is the id of the player that this page made, if it made one. */
    newGuest: signal<string | null>(null),
    choose(value: number) {
      chosen.value = value;
    },
    show(wanted: Panel | null) {
      panel.value = wanted;
    },
    /** `advance` turns the cards that are face down, or else asks for the deal. */
    advance() {
      if (faceDown.value.length) store.turn(...faceDown.value.map(({ index }) => index));
      else asking.toggleDeal();
    },
  };
}

export type Seat = ReturnType<typeof takeSeat>;

export interface AtTable {
  seat: Seat;
  table: Table;
}

/** `resultOn` returns the round's result, while it is on the table. */
export function resultOn(table: Table) {
  const result = table.results.at(-1);
  return table.phase === "result" && result?.round === table.round ? result : null;
}

/** `payoutOn` returns the player's own payout, while its round is on the table. */
export function payoutOn(table: Table) {
  const paid = table.you?.last_payout;
  return resultOn(table) && paid?.round === table.round ? paid : null;
}

/** `dealIsFarOff` says whether so many have yet to ask for the deal that asking is of no use. */
export function dealIsFarOff({ crowd, round }: Table): boolean {
  return crowd.seated - (crowd.round === round ? crowd.asked_deal : 0) > MOST_YET_TO_ASK;
}

/** `mayAddHousePlayers` says whether the player is alone at a table that house players would come to. */
export function mayAddHousePlayers({ crowd, club, you, tournament, scoreboard }: Table): boolean {
  const alone = you !== null && crowd.players.every(({ id, bot }) => bot || id === you.player.id);
  return alone && club.house_players && !crowd.house_players && !tournament && !scoreboard;
}

/** `shareOfShoe` returns the cards that are left, and those behind the cut card, as shares of a full shoe. */
export function shareOfShoe({ rules, cards_left }: Table) {
  const size = rules.decks * CARDS_IN_A_DECK;
  return { left: (cards_left ?? size) / size, cut: rules.shoe === "real" ? 0 : rules.cut_card / size };
}

export function tablePath(table: Table, page: string): string {
  return `/tables/${encodeURIComponent(table.table)}/${page}`;
}
