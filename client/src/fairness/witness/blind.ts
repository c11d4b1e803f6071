/**
 * This file holds what the witness adds at a blind table: each round's checks, and when this browser pledges,
 * withdraws and sends its seed. It is loaded when a blind shoe is first seen.
 */
import type { ClientMessage, Error as Refusal, ServerMessage, Snapshot } from "../../protocol/socket";
import { digest } from "../hashes";
import { type Proof, proofOf, seedsIn, WITHDRAWN } from "../proof";
import { addSeed } from "../seeding";
import { type OwnSeed, roundNumber, type ShoeRecord } from "../shoeRecord";
import { type Draw, seeDraw, seeLock, seeOpen } from "./draws";
import { seeLeft } from "./left";
import { asksForResend } from "./resend";

/** A pledge is made this long before the close, so that little time passes in which a phone can be put away. */
const PLEDGE_WITHIN_MS = 2000;
/** A socket counts as answering for this long after its last message. */
const ANSWERING_MS = 1500;
const LOOK_AGAIN_MS = 250;
const MAX_SEEDS_PER_ROUND = 8;

/** `Page` is the table's page. A witness with none only withdraws its pledge, or sends the seed. */
export interface Page {
  visible(): boolean;
  /** `now` is the server's time. */
  now(): number;
}

/** `Notes` is what this part needs of the witness that it widens. */
interface Notes {
  readonly player: string | null;
  readonly stored: boolean;
  currentRecord(): ShoeRecord | null;
  note(change: (shoeRecord: ShoeRecord) => void): void;
  noteRound(id: string, change: (shoeRecord: ShoeRecord, number: number) => void): void;
}

/** `Round` is the round at the table, as this socket has heard of it since its last snapshot. */
class Round {
  step: "open" | "locked" | "drawn" = "open";
  closesAt = Number.POSITIVE_INFINITY;
  /** At a table that bets in turns, `turn` says whether the hand's last turn has begun. */
  turn: "early" | "last" | null = null;
  staked = false;
  askedDeal = false;
  /** `standing` is the account's pledge, as the server last told this socket. */
  standing: string | null = null;
  /** `own` is the pledge that this page answers for. */
  own: string | null = null;
  /** `awaited` is the request whose answer has not come. */
  awaited: "pledge" | "withdrawal" | null = null;
  /** The server has refused a pledge, for a reason that still holds. */
  refused = false;
  pinged = false;
  seedsSent: OwnSeed["seed"][] | null = null;
  seedAnswers = 0;

  constructor(
    readonly id: string,
    readonly number: number,
  ) {}
}

export interface RoundProof {
  id: string;
  number: number;
  proof: Proof;
}

export class BlindWitness {
  private round: Round | null = null;
  private heardAt = 0;

  constructor(
    private readonly witness: Notes,
    private readonly drawSeed: (() => string) | null,
    private readonly page: Page | null,
  ) {}

  /** `see` takes each message after the witness has stored the round's id, seal and cards. */
  see(message: ServerMessage): void {
    this.heardAt = this.page?.now() ?? 0;
    if (message.type === "snapshot") this.seeSnapshot(message);
    else if (message.type === "betting_opened") {
      this.enter(message.round, message.left, message.seq);
      if (this.round) this.round.closesAt = message.closes_at;
    } else if (message.type === "shoe_revealed" || message.type === "shoe_committed") this.round = null;
    else if (message.type === "draw") this.seeDraw(message.round, message);
    else if (this.round) this.seeInRound(this.round, message);
  }

  seeDraw(id: string, draw: Draw): void {
    this.witness.noteRound(id, (shoeRecord, number) => seeDraw(shoeRecord, number, draw));
  }

  /** `offer` returns what the round asks of this browser now. Each seed is in storage before it is returned. */
  offer(): ClientMessage[] {
    const { round } = this;
    if (round?.step === "locked") return this.offerSeeds(round);
    if (round?.step !== "open") return [];
    return this.page?.visible() ? this.offerPledge(round, this.page) : this.offerWithdrawal(round);
  }

  /** `askAgain` forgets the requests that are out, so that the next offer repeats them. */
  askAgain(): void {
    if (this.round) Object.assign(this.round, { awaited: null, seedsSent: null, seedAnswers: 0 });
  }

  askDeal(asked: boolean): void {
    if (this.round) this.round.askedDeal = asked;
  }

  /** `holdsDeal` says whether a request for the deal must wait, so as not to overtake a pledge. */
  holdsDeal(asked: boolean): boolean {
    const { round, page } = this;
    if (!asked || round?.step !== "open" || !page?.visible()) return false;
    return !round.askedDeal || round.awaited !== null || (this.isDue(round, page) && this.canPledge(round));
  }

  /** `nextLookMs` returns how long it is until `offer` may have something that no message prompts. */
  nextLookMs(): number | null {
    const { round, page } = this;
    if (round?.step !== "open" || !round.staked || !page?.visible()) return null;
    // Another tab may withdraw its pledge at any time.
    if (this.isDue(round, page)) return LOOK_AGAIN_MS;
    return round.turn ? null : Math.min(60_000, round.closesAt - PLEDGE_WITHIN_MS - page.now());
  }

  /** `owesSeed` says whether the round may hold a pledge of this browser's without its seed. */
  owesSeed(): boolean {
    const { round } = this;
    if (round?.step === "open") return round.own !== null;
    if (round?.step !== "locked" || round.seedsSent === null) return round?.step === "locked";
    return round.seedAnswers < round.seedsSent.length;
  }

  /** `lastProof` returns what the table's latest settled round has proved to this browser. */
  lastProof(shoeRecord: ShoeRecord): RoundProof | null {
    // A house that deals rounds out of order must not have a later round's proof shown for this one.
    const latest = this.round?.number ?? Number.POSITIVE_INFINITY;
    const settled = Object.entries(shoeRecord.rounds).filter(
      ([number, facts]) => facts.winner !== undefined && Number(number) <= latest,
    );
    const [number, facts] = settled.at(-1) ?? [];
    if (Number(number) < (this.round?.number ?? 0) - 1) return null;
    return facts?.id
      ? { id: facts.id, number: Number(number), proof: proofOf(shoeRecord, Number(number)) }
      : null;
  }

  /** `isDrawing` says whether a round is locked and not yet settled. */
  isDrawing(shoeRecord: ShoeRecord): boolean {
    const { round } = this;
    return round !== null && round.step !== "open" && shoeRecord.rounds[round.number]?.winner === undefined;
  }

  /** `undrawn` returns the ids of settled rounds whose seed this browser sent, and whose draw it lacks. */
  undrawn(shoeRecord: ShoeRecord): string[] {
    return Object.values(shoeRecord.seeds).flatMap(({ sent, round }) => {
      const { id, winner, mix } = shoeRecord.rounds[round ?? ""] ?? {};
      return sent && id && winner !== undefined && mix === undefined ? id : [];
    });
  }

  private seeSnapshot(snapshot: Snapshot): void {
    this.round = null;
    if (snapshot.round === null) return;
    const open = snapshot.phase === "betting";
    const round = this.enter(snapshot.round, snapshot.left, open ? snapshot.seq : null);
    if (round === null) return;
    const { you } = snapshot;
    round.closesAt = snapshot.closes_at ?? round.closesAt;
    round.staked = Object.keys(you?.stakes ?? {}).length > 0;
    round.askedDeal = you?.asked_deal ?? false;
    round.standing = you?.round_pledge ?? null;
    // The leaderboard that follows says whether a tournament's table bets in turns.
    if (snapshot.tournament) round.turn = "early";
    if (!open) round.step = snapshot.phase === "drawing" ? "locked" : "drawn";
    this.witness.note((shoeRecord) => {
      if (!open) seeLock(shoeRecord, round.number, snapshot);
      const own = shoeRecord.seeds[round.standing ?? ""];
      if (own?.round !== round.number) return;
      own.pledge_accepted = true;
      // A hidden tab that reconnects must leave alone the pledge of the tab that is in view.
      if (this.page === null || this.page.visible() || own.withdrawing) round.own = round.standing;
    });
  }

  /** `openedAt` is the `seq` of a message that says the round is taking bets. */
  private enter(id: string, left: string | null | undefined, openedAt: number | null): Round | null {
    const before = this.round;
    this.round = null;
    this.witness.note((shoeRecord) => {
      const number = roundNumber(shoeRecord, id);
      if (number === null) return;
      seeLeft(shoeRecord, number, left);
      if (openedAt !== null) seeOpen(shoeRecord, number, openedAt);
      // A window that starts again after a restart keeps its stakes and pledges.
      this.round = before?.id === id ? before : new Round(id, number);
    });
    return this.round;
  }

  private seeInRound(round: Round, message: ServerMessage): void {
    const { witness } = this;
    round.pinged = false;
    if (!("round" in message) || message.round !== round.id) return;
    switch (message.type) {
      case "turn":
        round.turn ??= "early";
        witness.note((shoeRecord) => seeOpen(shoeRecord, round.number, message.seq));
        break;
      case "leaderboard":
        if (message.betting !== "turns") round.turn = null;
        else round.turn = message.turn && message.turn.player.id === message.order.at(-1) ? "last" : "early";
        break;
      case "bet_accepted":
        round.staked = Object.keys(message.stakes).length > 0;
        break;
      case "betting_closed":
        if (round.step !== "drawn") round.step = "locked";
        witness.note((shoeRecord) => seeLock(shoeRecord, round.number, message));
        this.askAgain();
        break;
      case "card":
      case "round_settled":
        // Bets are over once a card is out, whether or not the house has announced a lock.
        if (round.step === "open") witness.note((shoeRecord) => seeLock(shoeRecord, round.number, message));
        round.step = "drawn";
        break;
      case "round_pledge_accepted":
        this.seePledged(round, message.pledge);
        break;
      case "round_seed_accepted":
        round.seedAnswers++;
        witness.note((shoeRecord) => {
          // The answer does not name the seed, so it counts only when one alone was sent.
          const own = round.seedsSent?.length === 1 && shoeRecord.seeds[digest(round.seedsSent[0] ?? "")];
          if (own) own.seed_accepted = true;
        });
        break;
      case "error":
        if (!asksForResend(message)) this.seeRefusal(round, message);
        break;
    }
  }

  private seePledged(round: Round, pledge: string | null): void {
    round.standing = pledge;
    const withdrawn = pledge === null && round.awaited === "withdrawal";
    this.witness.note(({ seeds }) => {
      const own = seeds[round.own ?? ""];
      if (own && withdrawn) own.refused = WITHDRAWN;
      else if (own && pledge === round.own) own.pledge_accepted = true;
    });
    if (withdrawn) round.own = null;
    if (withdrawn || round.awaited === "pledge") round.awaited = null;
  }

  private seeRefusal(round: Round, { for: request, code }: Refusal): void {
    if (request === "round_seed") round.seedAnswers++;
    // A refused withdrawal leaves the pledge standing, and the lock that refused it is on its way.
    if (request !== "round_pledge" || round.awaited !== "pledge") return;
    this.witness.note(({ seeds }) => {
      const own = seeds[round.own ?? ""];
      if (own && !own.pledge_accepted) own.refused ??= code;
    });
    Object.assign(round, { own: null, awaited: null });
    if (code === "no_stake") round.staked = false;
    else round.refused = true;
  }

  private isDue(round: Round, page: Page): boolean {
    if (!round.staked || round.refused) return false;
    if (round.turn) return round.turn === "last";
    return round.askedDeal || page.now() >= round.closesAt - PLEDGE_WITHIN_MS;
  }

  private canPledge(round: Round): boolean {
    const shoeRecord = this.witness.currentRecord();
    if (shoeRecord === null || !this.witness.stored || shoeRecord.failures.length > 0) return false;
    if (shoeRecord.locks?.[round.number] !== undefined || shoeRecord.closed) return false;
    if (round.standing !== null && shoeRecord.seeds[round.standing]?.refused !== WITHDRAWN) return false;
    const seeds = seedsIn(shoeRecord, round.number);
    const stands = (own: OwnSeed) =>
      own.player === this.witness.player && own.pledge_accepted && !own.withdrawing;
    return seeds.length < MAX_SEEDS_PER_ROUND && !seeds.some(stands);
  }

  private offerPledge(round: Round, page: Page): ClientMessage[] {
    const { witness, drawSeed } = this;
    const { player } = witness;
    if (round.awaited || !player || !drawSeed || !this.isDue(round, page) || !this.canPledge(round))
      return [];
    if (page.now() - this.heardAt > ANSWERING_MS) {
      const pings: ClientMessage[] = round.pinged ? [] : [{ type: "ping" }];
      round.pinged = true;
      return pings;
    }
    witness.note((shoeRecord) => {
      // Only a pledge whose answer is still out is sent again. Any other has a seed that may be known.
      const own = shoeRecord.seeds[round.own ?? ""];
      if (!own || own.sent || own.withdrawing)
        round.own = addSeed(shoeRecord, drawSeed(), player, round.number);
    });
    if (!witness.stored) round.own = null;
    if (round.own === null) return [];
    round.awaited = "pledge";
    return [{ type: "round_pledge", round: round.id, pledge: round.own }];
  }

  private offerWithdrawal(round: Round): ClientMessage[] {
    if (round.own === null || round.awaited === "withdrawal") return [];
    this.witness.note(({ seeds }) => {
      const own = seeds[round.own ?? ""];
      if (own) own.withdrawing = true;
      if (own?.refused === WITHDRAWN) round.own = null;
    });
    if (round.own === null) return [];
    round.awaited = "withdrawal";
    return [{ type: "round_pledge", round: round.id, pledge: null }];
  }

  /** A tab in the background sends seeds too, and any tab sends those of the others. */
  private offerSeeds(round: Round): ClientMessage[] {
    const { witness } = this;
    if (round.seedsSent !== null) return [];
    let due: OwnSeed[] = [];
    witness.note((shoeRecord) => {
      // The lock was written a moment ago, so `stored` says whether it will outlast this page.
      if (!witness.stored || shoeRecord.failures.length > 0) return;
      const open = seedsIn(shoeRecord, round.number).filter(
        (own) => own.player === witness.player && own.refused === null,
      );
      const standing = open.filter((own) => own.pledge_accepted && !own.withdrawing);
      due = (standing.length > 0 ? standing : open).filter((own) => !own.seed_accepted);
      for (const own of due) own.sent = true;
    });
    round.seedsSent = witness.stored ? due.map(({ seed }) => seed) : [];
    return round.seedsSent.map((seed) => ({ type: "round_seed", round: round.id, seed }));
  }
}
