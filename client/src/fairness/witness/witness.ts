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
import { MAX_ROUNDS } from "../limits";
import type { ShoeRules } from "../pays";
import { pledgesDue, pledgesOpen, pledgeToSend, seeCallForPledges, seeClose } from "../seeding";
import {
  addOnce,
  keep,
  kindOf,
  newShoeRecord,
  type OwnBet,
  ownBet,
  roundNumber,
  rulesFact,
  type ShoeRecord,
} from "../shoeRecord";
import { checkBalance, seeAccepted, seePayout } from "../stakes";
import type { BlindWitness, Page } from "./blind";
import { PASSING_ERRORS } from "./resend";
import { seeBurn, seeCard, seeReveal, seeRound, seeWinner } from "./seals";
import type { WitnessStorage } from "./storage";

/** `CurrentShoe` is what holds for the shoe at the table, as this page has seen it since its last snapshot. */
interface CurrentShoe {
  shoe: string;
  number: number;
  /** `kind` is from the first rules seen. Only a sealed shoe is ever `pledging` or `seeding`. */
  kind: string;
  step: "pledging" | "seeding" | "shuffled" | "revealed";
  /** `round` is the round that was opened last. */
  round: string | null;
  /** The account has a pledge in, from this device or another. */
  pledged: boolean;
  /** Something on show could not be held against a seal. */
  unchecked: boolean;
}

/**
 * A real shoe's rounds may be corrected and voided, so only these messages are heard there. The kind comes from
 * the first rules seen, so a sealed or blind shoe that is later called real is still checked, and fails.
 */
const ABOUT_THE_SHOE: ServerMessage["type"][] = ["snapshot", "shoe_committed", "shoe_revealed"];

export class Witness {
  current: CurrentShoe | null = null;
  player: string | null = null;
  /** `stored` is false while storage fails. Nothing is pledged or given up until it works. */
  stored = true;
  /** `onChange` is called with a shoe's record after each change. */
  onChange: (shoeRecord: ShoeRecord) => void = () => {};
  onCaution: (caution: Finding<Caution>, shoeRecord: ShoeRecord | null) => void = () => {};

  /** `blind` is null until a blind shoe is met, and its script has loaded. */
  blind: BlindWitness | null = null;

  private key: string | null = null;
  private previousShoe: string | null = null;
  private drawn: string | null = null;
  private seedsSent: string[] = [];

  /** With no `drawSeed` the witness makes no pledge, and only hands in the seeds that are in storage. */
  constructor(
    private readonly table: string,
    private readonly storage: WitnessStorage,
    private readonly drawSeed: (() => string) | null,
    private readonly page: Page | null = null,
  ) {}

  widen(Blind: typeof BlindWitness): void {
    this.blind = new Blind(this, this.drawSeed, this.page);
  }

  /** `atBlindShoe` is the blind shoe's part of the witness, while such a shoe is at the table. */
  get atBlindShoe(): BlindWitness | null {
    return this.current?.kind === "blind" ? this.blind : null;
  }

  private get atRealShoe(): boolean {
    return this.current?.kind === "real";
  }

  see(message: ServerMessage): ClientMessage[] {
    if (this.atRealShoe && !ABOUT_THE_SHOE.includes(message.type)) return [];
    const replies = this.seeAtAnyShoe(message);
    const blind = this.atBlindShoe;
    blind?.see(message);
    return blind ? blind.offer() : replies;
  }

  /** `isLocked` says whether any tab has seen this round of a blind shoe locked. */
  isLocked(shoe: string | null, number: number | null): boolean {
    return this.storage.read(shoe ?? "")?.locks?.[number ?? ""] !== undefined;
  }

  currentRecord(): ShoeRecord | null {
    return this.current && this.storage.read(this.current.shoe);
  }

  private seeAtAnyShoe(message: ServerMessage): ClientMessage[] {
    switch (message.type) {
      case "snapshot":
        this.seeSnapshot(message);
        return this.offer();
      case "shoe_committed": {
        const again = this.current?.shoe === message.shoe ? this.current : null;
        this.enter(message.shoe, message.shoe_number, "pledging", again?.pledged ?? false, message.rules);
        this.note((shoeRecord) => {
          keep(shoeRecord, null, { commitment: message.commitment });
          if (this.current?.kind === "sealed")
            seeCallForPledges(shoeRecord, message, again !== null && again.step !== "pledging");
        });
        return this.offer();
      }
      case "pledges_closed":
        if (this.isOutOfPlace(message.type)) break;
        this.advance(message.shoe, "seeding", (shoeRecord) =>
          seeClose(shoeRecord, message.pledges_hash, message),
        );
        return this.offer();
      case "shoe_shuffled":
        if (this.isOutOfPlace(message.type)) break;
        this.advance(message.shoe, "shuffled", (shoeRecord) => {
          keep(shoeRecord, null, { mix: message.mix });
          seeBurn(shoeRecord, message.seal, message.burn);
        });
        break;
      case "betting_opened":
        this.requireShoe(message.round);
        this.advance(message.shoe, "shuffled", (shoeRecord) => {
          this.seeOpening(shoeRecord, message.number, message.round, message.seal);
        });
        break;
      case "card":
        this.requireShoe(message.round);
        this.note((shoeRecord) => this.seeShown(shoeRecord, message));
        break;
      case "round_settled":
        this.requireShoe(message.round);
        this.note((shoeRecord) => this.numberInPlay(shoeRecord, message.round));
        this.noteRound(message.round, (shoeRecord, number) => {
          for (const { winner } of [message, message.result]) seeWinner(shoeRecord, number, winner);
          const bet = shoeRecord.bets.find(({ round, player }) => round === number && player === this.player);
          if (bet) bet.watched = true;
        });
        break;
      case "shoe_revealed":
        this.advance(message.shoe, "revealed", (shoeRecord) =>
          seeReveal(shoeRecord, message.server_seed, message.ended),
        );
        break;
      case "bet_accepted": {
        const { revision, stakes, balance, balance_version } = message;
        this.noteBet(message.round, (shoeRecord, bet) => {
          seeAccepted(shoeRecord, bet, { revision, stakes, balance, balance_version });
        });
        break;
      }
      case "payout":
        this.noteBet(message.round, (shoeRecord, bet) => {
          seePayout(shoeRecord, bet, message);
          checkBalance(shoeRecord, bet, message);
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
    const { current, player, drawSeed } = this;
    if (current === null || player === null) return [];
    const { shoe, step } = current;
    const messages: ClientMessage[] = [];
    if (step === "pledging" && !current.pledged && drawSeed) {
      this.note((shoeRecord) => {
        const pledge = pledgeToSend(shoeRecord, player, this.drawn, drawSeed);
        this.drawn = pledge ?? this.drawn;
        if (pledge !== null) messages.push({ type: "pledge", shoe, pledge });
      });
    } else if (step === "seeding") {
      this.note((shoeRecord) => {
        // The record was written a moment ago, so `stored` says whether the seeds will go.
        this.seedsSent = this.stored ? pledgesDue(shoeRecord, player) : [];
        for (const own of this.seedsSent.flatMap((pledge) => shoeRecord.seeds[pledge] ?? [])) {
          own.sent = true;
          messages.push({ type: "seed", shoe, seed: own.seed });
        }
      });
    }
    return this.stored ? messages : [];
  }

  /** `offerAgain` repeats what was turned down with an error that leaves the outcome open. */
  offerAgain(): ClientMessage[] {
    this.atBlindShoe?.askAgain();
    return this.atBlindShoe?.offer() ?? this.offer();
  }

  /** `owesSeed` says whether the shuffle or the round may still be waiting for a seed of this browser's. */
  owesSeed(): boolean {
    if (this.atBlindShoe) return this.atBlindShoe.owesSeed();
    const { current, player } = this;
    if (player === null || (current?.step !== "pledging" && current?.step !== "seeding")) return false;
    const shoeRecord = this.storage.read(current.shoe);
    return shoeRecord !== null && pledgesOpen(shoeRecord, player).length > 0;
  }

  private seeSnapshot(snapshot: Snapshot): void {
    const { shoe, you, round, number, seal } = snapshot;
    this.seeKey(snapshot.public_key);
    this.player = you?.player.id ?? null;
    this.current = null;
    if (shoe !== null) {
      const step = snapshot.mix ? "shuffled" : snapshot.pledges_hash ? "seeding" : "pledging";
      this.enter(shoe, snapshot.shoe_number ?? 0, step, Boolean(you?.pledge), snapshot.rules);
    }
    const dealt = round ?? snapshot.cards[0]?.round;
    if (dealt !== undefined) this.requireShoe(dealt);
    this.previousShoe = snapshot.previous_shoe;
    if (this.atRealShoe) {
      this.note((shoeRecord) => keep(shoeRecord, null, { commitment: snapshot.commitment }));
      return;
    }
    this.note((shoeRecord) => {
      keep(shoeRecord, null, {
        commitment: snapshot.commitment,
        mix: snapshot.mix,
      });
      const own = shoeRecord.seeds[you?.pledge ?? ""];
      if (own) own.pledge_accepted = true;
      if (snapshot.pledges_hash) seeClose(shoeRecord, snapshot.pledges_hash, snapshot);
      else seeCallForPledges(shoeRecord, snapshot, false);
      if (snapshot.shoe_seal) seeBurn(shoeRecord, snapshot.shoe_seal, snapshot.burn);
      if (round !== null && number !== null) this.seeOpening(shoeRecord, number, round, seal);
      for (const card of snapshot.cards) this.seeShown(shoeRecord, card);
      for (const result of snapshot.results) {
        const seen = roundNumber(shoeRecord, result.round);
        if (seen !== null) seeWinner(shoeRecord, seen, result.winner);
      }
    });
    const paid = you?.last_payout;
    if (round !== null && you?.revision) {
      const { revision, stakes, balance, balance_version } = you;
      const standing = { revision, stakes, balance, balance_version };
      if (paid?.round === round) this.hearOfRevision(round, revision);
      else this.noteBet(round, (shoeRecord, bet) => seeAccepted(shoeRecord, bet, standing));
    }
    if (paid) this.noteBet(paid.round, (shoeRecord, bet) => seePayout(shoeRecord, bet, paid));
  }

  private seeKey(key: string): void {
    this.key = key;
    const known = this.storage.keys();
    const last = known.at(-1);
    if (last === key) return;
    this.storage.addKey(key);
    if (last)
      this.onCaution(finding("new_key", null, "public_key", fingerprint(key), fingerprint(last)), null);
  }

  private seeOpening(shoeRecord: ShoeRecord, number: number, id: string, seal: string | null): void {
    const known = roundNumber(shoeRecord, id) ?? number;
    if (known === number && Number.isInteger(number) && number >= 1 && number <= MAX_ROUNDS) {
      seeRound(shoeRecord, number, id, seal);
    } else addOnce(shoeRecord.failures, finding("misdealt", null, "number", number));
    if (this.current?.kind === "blind" && seal === null)
      addOnce(shoeRecord.failures, finding("misdealt", number, "seal"));
    if (this.current) Object.assign(this.current, { round: id, unchecked: false });
  }

  private seeShown(shoeRecord: ShoeRecord, card: CardDealt): void {
    const number = this.numberInPlay(shoeRecord, card.round);
    if (number !== null && !seeCard(shoeRecord, number, card) && this.current) this.current.unchecked = true;
  }

  /** The page shows any card as the open round's, and an earlier round's cards would still fit their seals. */
  private numberInPlay(shoeRecord: ShoeRecord, id: string): number | null {
    const number = id === this.current?.round ? roundNumber(shoeRecord, id) : null;
    if (number === null) addOnce(shoeRecord.failures, finding("misdealt", null, "round", id));
    return number;
  }

  /** Only a sealed shoe is shuffled. */
  private isOutOfPlace(step: string): boolean {
    if ((this.current?.kind ?? "sealed") === "sealed") return false;
    this.note(({ failures }) => addOnce(failures, finding("misdealt", null, "type", step)));
    return true;
  }

  /** A round that is dealt from no shoe is in no audit file. Its own id stands in, to hold the failure. */
  private requireShoe(round: string): void {
    if (this.current !== null) return;
    this.enter(round, 0, "shuffled", true);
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

  private enter(
    shoe: string,
    number: number,
    step: CurrentShoe["step"],
    pledged: boolean,
    rules?: ShoeRules,
  ): void {
    if (this.current && this.current.shoe !== shoe) this.previousShoe = this.current.shoe;
    this.seedsSent = [];
    const shoeRecord = this.storage.read(shoe) ?? newShoeRecord(shoe, this.table, number);
    keep(shoeRecord, null, { public_key: this.key, rules: rules ? rulesFact(rules) : null });
    const kind = kindOf(shoeRecord);
    // The end of a real shoe proves nothing, so the player is not told of it.
    if (kind === "real") shoeRecord.closed = true;
    this.current = {
      shoe,
      number,
      kind,
      step: kind === "sealed" ? step : "shuffled",
      round: null,
      pledged,
      unchecked: false,
    };
    this.stored = this.storage.write(shoeRecord);
  }

  private advance(shoe: string, step: CurrentShoe["step"], change: (shoeRecord: ShoeRecord) => void): void {
    if (this.current?.shoe === shoe) this.current.step = step;
    // A reveal may be told again after its shoe has left the table. No other step may.
    else if (step !== "revealed") {
      this.note(({ failures }) =>
        addOnce(failures, finding("changed", null, "shoe", shoe, this.current?.shoe)),
      );
      return;
    }
    this.note(change, shoe);
  }

  note(change: (shoeRecord: ShoeRecord) => void, shoe = this.current?.shoe): void {
    const shoeRecord = shoe === undefined ? null : this.storage.read(shoe);
    if (shoeRecord === null) return;
    const cautions = shoeRecord.cautions.length;
    change(shoeRecord);
    this.stored = this.storage.write(shoeRecord);
    for (const caution of shoeRecord.cautions.slice(cautions)) this.onCaution(caution, shoeRecord);
    this.onChange(shoeRecord);
  }

  /** A payout can arrive after its shoe has ended. */
  noteRound(id: string, change: (shoeRecord: ShoeRecord, number: number) => void): void {
    for (const shoe of new Set([this.current?.shoe, this.previousShoe])) {
      const known = shoe ? this.storage.read(shoe) : null;
      const number = known && roundNumber(known, id);
      if (known && number) this.note((shoeRecord) => change(shoeRecord, number), known.shoe);
    }
  }

  private noteBet(id: string, change: (shoeRecord: ShoeRecord, bet: OwnBet) => void): void {
    const { player } = this;
    if (player !== null)
      this.noteRound(id, (shoeRecord, number) => change(shoeRecord, ownBet(shoeRecord, number, player)));
  }
}
