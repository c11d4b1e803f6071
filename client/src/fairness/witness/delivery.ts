/** This file hands in a pledged seed after the player has left the table's page. */
import { TableSocket } from "../../net/socket";
import type { ServerMessage } from "../../protocol/socket";
import { Inbox } from "./inbox";
import { clearOwedSeed, type OwedSeed } from "./owed";
import { asksForResend, RESEND_MS } from "./resend";
import { browserStore, WitnessStorage } from "./storage";
import { Witness } from "./witness";

/** With the socket's backoff, this many lost connections take about a minute. */
const MAX_LOST_CONNECTIONS = 16;
const STEPS_OF_A_DRAW = [
  "betting_opened",
  "betting_closed",
  "round_pledge_accepted",
  "round_seed_accepted",
  "card",
];
const STEPS_OF_SEEDING = [
  "snapshot",
  "pledges_closed",
  "pledge_accepted",
  "seed_accepted",
  "error",
  ...STEPS_OF_A_DRAW,
];

/**
 * `deliverSeed` keeps a socket to the table until the seed is in, or its shoe no longer takes it. It pledges
 * nothing, and withdraws a blind round's pledge if the round is still open.
 */
export function deliverSeed({ table, shoe, socket: address }: OwedSeed): void {
  const witness = new Witness(table, new WitnessStorage(browserStore()), null);
  const inbox = new Inbox(witness, hear);
  let losses = 0;
  const socket = new TableSocket(address, {
    message: (message) => inbox.take(message),
    lost: () => ++losses === MAX_LOST_CONNECTIONS && finish(),
  });

  function hear(message: ServerMessage): void {
    const movedOn = message.type === "shoe_shuffled" || ("shoe" in message && message.shoe !== shoe);
    if (!movedOn && !STEPS_OF_SEEDING.includes(message.type)) return;
    for (const reply of movedOn ? [] : witness.see(message)) socket.send(reply);
    if (movedOn || !witness.owesSeed()) finish();
    else if (asksForResend(message)) setTimeout(resend, RESEND_MS);
  }

  function resend(): void {
    for (const reply of witness.offerAgain()) socket.send(reply);
  }

  function finish(): void {
    socket.close();
    clearOwedSeed(shoe);
  }
}
