/**
 * This file holds the witness at one table, which takes messages and returns the pledges and seeds to send.
 * Its only I/O is storage.
 */
import type {
  CardDealt,
  ClientMessage,
  Error as Refusal,
  ServerMessage,
  Snapshot,
} from "../../protocol/socket";
import { type Caution, type Finding, finding } from "../findings";
import { fingerprint } from "../hashes";
import { pledgesDue, pledgesOpen, pledgeToSend, seeCallForPledges, seeClose } from "../seeding";
import {
  addOnce,
  keep,
  newTestimony,
  type OwnBet,
  ownBet,
  roundNumber,
  rulesFact,
  type Testimony,
} from "../shoeRecord";
import { checkBalance, seeAccepted, seePayout } from "../stakes";
import { seeBurn, seeCard, seeReveal, seeRound, seeWinner } from "./seals";
import type { Notebook } from "./storage";

/** A shoe has at most eight decks, and a round takes at least four cards. */
const MAX_ROUNDS = 104;

/** These errors leave the outcome open, so the same message is sent again. */
const PASSING_ERRORS = ["unavailable", "rate_limited"];
export const RESEND_MS = 400;

export function asksForResend(message: ServerMessage): boolean {
  const ours = message.type === "error" && (message.for === "pledge" || message.for === "seed");
  return ours && PASSING_ERRORS.includes(message.code);
}

/** `Sitting` is what holds for the shoe at the table, as this page has seen it since its last snapshot. */
interface Sitting {
  shoe: string;
  number: number;
  step: "pledging" | "seeding" | "shuffled" | "revealed";
  /** `round` is the round that was opened last. */
  round: string | null;
  /** The account has a pledge in, from this device or another. */
  pledged: boolean;
  /** Something on show could not be held against a seal. */
  unchecked: boolean;
}

export class Witness {
  sitting: Sitting | null = null;
  player: string | null = null;
  /** `stored` is false while storage fails. Nothing is pledged or given up until it works. */
  stored = true;
  /** `onChange` is called with a shoe's testimony after each change. */
  onChange: (testimony: Testimony) => void = () => {};
  onCaution: (caution: Finding<Caution>, testimony: Testimony | null) => void = () => {};

  private key: string | null = null;
  private previousShoe: string | null = null;
  private drawn: string | null = null;
  private seedsSent: string[] = [];

  /** With no `drawSeed` the witness makes no pledge, and only hands in the seeds that are in storage. */
  constructor(
    private readonly table: string,
    private readonly notebook: Notebook,
    private readonly drawSeed: (() => string) | null,
  ) {}

  see(message: ServerMessage): ClientMessage[] {
    switch (message.type) {
      case "snapshot":
        this.seeSnapshot(message);
        return this.offer();
      case "shoe_committed": {
        const again = this.sitting?.shoe === message.shoe ? this.sitting : null;
        this.sit(message.shoe, message.shoe_number, "pledging", again?.pledged ?? false);
        this.note((testimony) => {
          keep(testimony, null, { commitment: message.commitment, rules: rulesFact(message.rules) });
          seeCallForPledges(testimony, message, again !== null && again.step !== "pledging");
        });
        return this.offer();
      }
      case "pledges_closed":
        this.advance(message.shoe, "seeding", (testimony) =>
          seeClose(testimony, message.pledges_hash, message),
        );
        return this.offer();
      case "shoe_shuffled":
        this.advance(message.shoe, "shuffled", (testimony) => {
          keep(testimony, null, { mix: message.mix });
          seeBurn(testimony, message.seal, message.burn);
        });
        break;
      case "betting_opened":
        this.requireShoe(message.round);
        this.advance(message.shoe, "shuffled", (testimony) => {
          this.seeOpening(testimony, message.number, message.round, message.seal);
        });
        break;
      case "card":
        this.requireShoe(message.round);
        this.note((testimony) => this.seeShown(testimony, message));
        break;
      case "round_settled":
        this.requireShoe(message.round);
        this.note((testimony) => this.numberInPlay(testimony, message.round));
        this.noteRound(message.round, (testimony, number) => {
          for (const { winner } of [message, message.result]) seeWinner(testimony, number, winner);
          const bet = testimony.bets.find(({ round, player }) => round === number && player === this.player);
          if (bet) bet.watched = true;
        });
        break;
      case "shoe_revealed":
        this.advance(message.shoe, "revealed", (testimony) =>
          seeReveal(testimony, message.server_seed, message.ended),
        );
        break;
      case "bet_accepted": {
        const { revision, stakes, balance, balance_version } = message;
        this.noteBet(message.round, (testimony, bet) => {
          seeAccepted(testimony, bet, { revision, stakes, balance, balance_version });
        });
        break;
      }
      case "payout":
        this.noteBet(message.round, (testimony, bet) => {
          seePayout(testimony, bet, message);
          checkBalance(testimony, bet, message);
        });
        break;
      case "pledge_accepted":
        this.note(({ seeds }) => {
          const own = seeds[this.drawn ?? ""];
          if (own) own.pledge_accepted = true;
        }, message.shoe);
        return this.seedsSent.length > 0 ? [] : this.offer();
      case "seed_accepted":
        this.note(({ seeds }) => {
          // The answer does not name the seed, so it counts only when one alone was sent.
          const own = this.seedsSent.length === 1 && seeds[this.seedsSent[0] ?? ""];
          if (own) own.seed_accepted = true;
        }, message.shoe);
        break;
      case "error":
        this.seeRefusal(message);
        break;
    }
    return [];
  }

  /**
   * `offer` returns what the shoe's step asks of this browser now. Each message is in storage before it is
   * returned.
   */
  offer(): ClientMessage[] {
    const { sitting, player, drawSeed } = this;
    if (sitting === null || player === null) return [];
    const { shoe, step } = sitting;
    const messages: ClientMessage[] = [];
    if (step === "pledging" && !sitting.pledged && drawSeed) {
      this.note((testimony) => {
        const pledge = pledgeToSend(testimony, player, this.drawn, drawSeed);
        this.drawn = pledge ?? this.drawn;
        if (pledge !== null) messages.push({ type: "pledge", shoe, pledge });
      });
    } else if (step === "seeding") {
      this.note((testimony) => {
        // The testimony was written a moment ago, so `stored` says whether the seeds will go.
        this.seedsSent = this.stored ? pledgesDue(testimony, player) : [];
        for (const own of this.seedsSent.flatMap((pledge) => testimony.seeds[pledge] ?? [])) {
          own.sent = true;
          messages.push({ type: "seed", shoe, seed: own.seed });
        }
      });
    }
    return this.stored ? messages : [];
  }

  /** `owesSeed` says whether the shuffle may still be waiting for a seed of this browser's. */
  owesSeed(): boolean {
    const { sitting, player } = this;
    if (player === null || (sitting?.step !== "pledging" && sitting?.step !== "seeding")) return false;
    const testimony = this.notebook.read(sitting.shoe);
    return testimony !== null && pledgesOpen(testimony, player).length > 0;
  }

  private seeSnapshot(snapshot: Snapshot): void {
    const { shoe, you, round, number, seal } = snapshot;
    this.seeKey(snapshot.public_key);
    this.player = you?.player.id ?? null;
    this.sitting = null;
    if (shoe !== null) {
      const step = snapshot.mix ? "shuffled" : snapshot.pledges_hash ? "seeding" : "pledging";
      this.sit(shoe, snapshot.shoe_number ?? 0, step, Boolean(you?.pledge));
    }
    const dealt = round ?? snapshot.cards[0]?.round;
    if (dealt !== undefined) this.requireShoe(dealt);
    this.previousShoe = snapshot.previous_shoe;
    this.note((testimony) => {
      keep(testimony, null, {
        commitment: snapshot.commitment,
        rules: rulesFact(snapshot.rules),
        mix: snapshot.mix,
      });
      const own = testimony.seeds[you?.pledge ?? ""];
      if (own) own.pledge_accepted = true;
      if (snapshot.pledges_hash) seeClose(testimony, snapshot.pledges_hash, snapshot);
      else seeCallForPledges(testimony, snapshot, false);
      if (snapshot.shoe_seal) seeBurn(testimony, snapshot.shoe_seal, snapshot.burn);
      if (round !== null && number !== null && seal !== null) this.seeOpening(testimony, number, round, seal);
      for (const card of snapshot.cards) this.seeShown(testimony, card);
      for (const result of snapshot.results) {
        const seen = roundNumber(testimony, result.round);
        if (seen !== null) seeWinner(testimony, seen, result.winner);
      }
    });
    const paid = you?.last_payout;
    if (round !== null && you?.revision) {
      const { revision, stakes, balance, balance_version } = you;
      const standing = { revision, stakes, balance, balance_version };
      if (paid?.round === round) this.hearOfRevision(round, revision);
      else this.noteBet(round, (testimony, bet) => seeAccepted(testimony, bet, standing));
    }
    if (paid) this.noteBet(paid.round, (testimony, bet) => seePayout(testimony, bet, paid));
  }

  private seeKey(key: string): void {
    this.key = key;
    const known = this.notebook.keys();
    const last = known.at(-1);
    if (last === key) return;
    this.notebook.addKey(key);
    if (last)
      this.onCaution(finding("new_key", null, "public_key", fingerprint(key), fingerprint(last)), null);
  }

  private seeOpening(testimony: Testimony, number: number, id: string, seal: string): void {
    const known = roundNumber(testimony, id) ?? number;
    if (known === number && Number.isInteger(number) && number >= 1 && number <= MAX_ROUNDS) {
      seeRound(testimony, number, id, seal);
    } else addOnce(testimony.failures, finding("misdealt", null, "number", number));
    if (this.sitting) Object.assign(this.sitting, { round: id, unchecked: false });
  }

  private seeShown(testimony: Testimony, card: CardDealt): void {
    const number = this.numberInPlay(testimony, card.round);
    if (number !== null && !seeCard(testimony, number, card) && this.sitting) this.sitting.unchecked = true;
  }

  /** The page shows any card as the open round's, and an earlier round's cards would still fit their seals. */
  private numberInPlay(testimony: Testimony, id: string): number | null {
    const number = id === this.sitting?.round ? roundNumber(testimony, id) : null;
    if (number === null) addOnce(testimony.failures, finding("misdealt", null, "round", id));
    return number;
  }

  /** A round that is dealt from no shoe is in no audit file. Its own id stands in, to hold the failure. */
  private requireShoe(round: string): void {
    if (this.sitting !== null) return;
    this.sit(round, 0, "shuffled", true);
    this.note(({ failures }) => addOnce(failures, finding("misdealt", null, "shoe")));
  }

  private seeRefusal({ for: request, code, round, revision }: Refusal): void {
    if (request === "bet" && round && revision && code === "unavailable")
      this.hearOfRevision(round, revision);
    if (request !== "pledge" || PASSING_ERRORS.includes(code)) return;
    this.note(({ seeds }) => {
      const own = seeds[this.drawn ?? ""];
      if (own && !own.pledge_accepted) own.refused ??= code;
    });
  }

  private hearOfRevision(round: string, revision: number): void {
    this.noteBet(round, (_, bet) => {
      bet.latest_revision = Math.max(bet.latest_revision, revision);
    });
  }

  private sit(shoe: string, number: number, step: Sitting["step"], pledged: boolean): void {
    if (this.sitting && this.sitting.shoe !== shoe) this.previousShoe = this.sitting.shoe;
    this.sitting = { shoe, number, step, round: null, pledged, unchecked: false };
    this.seedsSent = [];
    const testimony = this.notebook.read(shoe) ?? newTestimony(shoe, this.table, number);
    keep(testimony, null, { public_key: this.key });
    this.stored = this.notebook.write(testimony);
  }

  private advance(shoe: string, step: Sitting["step"], change: (testimony: Testimony) => void): void {
    if (this.sitting?.shoe === shoe) this.sitting.step = step;
    // A reveal may be told again after its shoe has left the table. No other step may.
    else if (step !== "revealed") {
      this.note(({ failures }) =>
        addOnce(failures, finding("changed", null, "shoe", shoe, this.sitting?.shoe)),
      );
      return;
    }
    this.note(change, shoe);
  }

  private note(change: (testimony: Testimony) => void, shoe = this.sitting?.shoe): void {
    const testimony = shoe === undefined ? null : this.notebook.read(shoe);
    if (testimony === null) return;
    const cautions = testimony.cautions.length;
    change(testimony);
    this.stored = this.notebook.write(testimony);
    for (const caution of testimony.cautions.slice(cautions)) this.onCaution(caution, testimony);
    this.onChange(testimony);
  }

  /** A payout can arrive after its shoe has ended. */
  private noteRound(id: string, change: (testimony: Testimony, number: number) => void): void {
    for (const shoe of new Set([this.sitting?.shoe, this.previousShoe])) {
      const known = shoe ? this.notebook.read(shoe) : null;
      const number = known && roundNumber(known, id);
      if (known && number) this.note((testimony) => change(testimony, number), known.shoe);
    }
  }

  private noteBet(id: string, change: (testimony: Testimony, bet: OwnBet) => void): void {
    const { player } = this;
    if (player !== null)
      this.noteRound(id, (testimony, number) => change(testimony, ownBet(testimony, number, player)));
  }
}
