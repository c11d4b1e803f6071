import type { Leaderboard } from "../protocol/leaderboard";
import type { ServerMessage, Snapshot, You } from "../protocol/socket";
import { MAX_CHAT_LINES } from "../protocol/socket";

/** `Table` is a snapshot, kept up to date. Only a tournament's table has a `leaderboard`. */
export type Table = Snapshot & { leaderboard?: Leaderboard };

/** `mayBet` says whether bets are open to this viewer. In a tournament they must be in it, and in turn. */
export function mayBet({ phase, you, round, tournament, leaderboard }: Table): boolean {
  if (phase !== "betting" || !you) return false;
  if (!tournament) return true;
  if (!leaderboard?.you?.playing) return false;
  const inTurn = leaderboard.round === round && leaderboard.turn?.player.id === you.player.id;
  return leaderboard.betting === "together" || inTurn;
}

const NO_ROUND = { round: null, number: null, last_hand: null, cards: [] };
const NO_BET = { stakes: {}, revision: 0, asked_deal: false };

function withYou(table: Table, changes: Partial<You>): Table {
  return table.you ? { ...table, you: { ...table.you, ...changes } } : table;
}

/** Replies can overtake each other, so a balance counts only if it is the newest. */
function withBalance(
  table: Table,
  { balance, balance_version }: Pick<You, "balance" | "balance_version">,
): Table {
  const newer = table.you && balance_version > table.you.balance_version;
  return newer ? withYou(table, { balance, balance_version }) : table;
}

function withBet(table: Table, round: string, { stakes, revision }: Pick<You, "stakes" | "revision">): Table {
  const live = round === table.round && table.you?.last_payout?.round !== round;
  return live && table.you && revision >= table.you.revision ? withYou(table, { stakes, revision }) : table;
}

/**
 * `reduce` returns the table after one more message. An event may be announced twice, and changes nothing the
 * second time.
 */
export function reduce(before: Table, message: ServerMessage): Table {
  if (message.type === "snapshot") {
    // A blind round draws its cards in a moment, so a page shows `drawing` as the start of the deal.
    const shown: Table = message.phase === "drawing" ? { ...message, phase: "dealing" } : message;
    // A new leaderboard follows at once. The old one stays until then, so that the page does not jump.
    return before.leaderboard ? { ...shown, leaderboard: before.leaderboard } : shown;
  }
  const table = "seq" in message ? { ...before, seq: message.seq, now: message.now } : before;
  switch (message.type) {
    case "shoe_committed": {
      const { type, ...shoe } = message;
      const committed: Table = {
        ...table,
        ...shoe,
        phase: (shoe.rules.shoe ?? "sealed") === "sealed" ? "pledging" : "waiting",
      };
      if (shoe.shoe === table.shoe) return committed;
      return {
        ...withYou(committed, { ...NO_BET, pledge: null, asked_new_shoe: false }),
        ...NO_ROUND,
        previous_shoe: table.shoe ?? table.previous_shoe,
        pledges_hash: null,
        mix: null,
        seal: null,
        shoe_seal: null,
        burn: [],
        cards_left: null,
        results: [],
        ask: { player: [null, null, null], banker: [null, null, null] },
      };
    }
    case "pledges_closed":
      return { ...table, phase: "seeding", pledges_hash: message.pledges_hash, closes_at: message.closes_at };
    case "shoe_shuffled": {
      const { type, ...shuffled } = message;
      return { ...table, ...shuffled, shoe_seal: shuffled.seal, closes_at: null };
    }
    case "betting_opened": {
      const { type, ...round } = message;
      const opened: Table = { ...table, ...round, phase: "betting", cards: [] };
      return round.round === table.round ? opened : withYou(opened, NO_BET);
    }
    case "turn":
      return { ...table, closes_at: message.closes_at };
    case "leaderboard":
      return { ...table, leaderboard: message, closes_at: message.turn?.closes_at ?? table.closes_at };
    case "betting_closed":
      return { ...table, phase: "dealing" };
    case "card": {
      if (table.cards.some((card) => card.index === message.index)) return table;
      return { ...table, phase: "dealing", cards: [...table.cards, message], cards_left: message.cards_left };
    }
    case "round_settled": {
      const earlier = table.results.filter((result) => result.round !== message.round);
      return { ...table, phase: "result", results: [...earlier, message.result], ask: message.ask };
    }
    case "round_voided":
      return { ...withYou(table, NO_BET), ...NO_ROUND, phase: "waiting", closes_at: null };
    case "shoe_revealed":
      return { ...table, ...NO_ROUND, phase: "waiting", previous_shoe: message.shoe, closes_at: null };
    case "crowd":
      return { ...table, crowd: message };
    case "chat":
      return {
        ...table,
        chat: [...table.chat.filter(({ id }) => id !== message.id), message].slice(-MAX_CHAT_LINES),
      };
    case "chat_deleted":
      return { ...table, chat: table.chat.filter(({ id }) => id !== message.id) };
    case "stalled":
      return { ...table, stalled: message.stalled };
    case "bet_accepted":
      return withBalance(withBet(table, message.round, message), message);
    case "bet_rejected":
      return message.you ? withBalance(withBet(table, message.round, message.you), message.you) : table;
    case "payout": {
      const { type, ...last_payout } = message;
      const settled = message.round === table.round ? { stakes: {} } : {};
      return withBalance(withYou(table, { last_payout, ...settled }), message);
    }
    case "balance":
      return withBalance(table, message);
    default:
      return table;
  }
}
