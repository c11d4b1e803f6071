import { signal } from "@preact/signals";
import type { CardDealt, ClientMessage, ServerMessage, You } from "../protocol/socket";
import { reduce, type Table } from "./reduce";
import type { Connection } from "./store";

// This file holds messages for the tests of this folder. Only the fields that the state reads are filled in.

export function you(changes: Partial<You> = {}): You {
  const player = { id: "p1", name: "One", tag: "0001" };
  return {
    player,
    balance: 10_000,
    balance_version: changes.last_payout?.balance_version ?? 1,
    stakes: {},
    revision: 0,
    last_payout: null,
    ...changes,
  } as You;
}

export function snapshot(changes: Partial<Table> = {}): Table {
  const limits = { min_bet: 100, max_bet: 5000, max_side_bet: 500, squeeze_ms: 0 };
  const round = { phase: "betting", shoe: "s1", round: "r1", cards: [], results: [], chat: [] };
  return { type: "snapshot", rules: { side_bets: [] }, you: you(), ...limits, ...round, ...changes } as Table;
}

export function card(index: number, face: string, total: number, more: Partial<CardDealt> = {}): CardDealt {
  const hand = index % 2 ? "banker" : "player";
  return {
    type: "card",
    round: "r1",
    index,
    hand,
    card: face,
    total,
    reason: null,
    calls: [],
    ...more,
  } as CardDealt;
}

/** `fakeTable` returns the store's side of a table, with the socket's two directions in the test's hands. */
export function fakeTable(first = snapshot()) {
  const received = signal<Table | null>(first);
  const connection = signal<Connection>("open");
  const listeners: ((message: ServerMessage) => void)[] = [];
  const sent: ClientMessage[] = [];
  return {
    id: "main",
    connection,
    received,
    shown: received,
    sent,
    send: (message: ClientMessage) => connection.value === "open" && sent.push(message) > 0,
    subscribe(listener: (message: ServerMessage) => void) {
      listeners.push(listener);
      return () => {};
    },
    hear(message: Partial<ServerMessage>) {
      connection.value = "open";
      received.value = reduce(received.value as Table, message as ServerMessage);
      for (const listener of listeners) listener(message as ServerMessage);
    },
  };
}
