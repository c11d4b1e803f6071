/** This file holds the checks that every kind of shoe shares: a round's hands and pays, and the ending. */
import { type Coup, winnerOf } from "../coup";
import { type FileCheck, type FileFault, type Finding, finding, type Remark } from "../findings";
import { digest } from "../hashes";
import { MAIN_SPOTS, type ShoeRules, settle } from "../pays";
import type { AuditRound } from "./form";
import type { PlacedCoup } from "./shoe";

export type Report = (check: FileCheck, problem: Finding<FileFault>) => void;

/**
 * `Dealt` is a shoe as its seeds give it, whatever the file says. `cards` holds the burn, the rounds' cards
 * and then the rest. `coups` goes no further than the file does.
 */
export interface Dealt {
  cards: string[];
  burned: number;
  coups: PlacedCoup[];
  notes: Finding<Remark>[];
}

export function checkCommitment(file: { commitment: string; server_seed: string }, report: Report): void {
  const commitment = digest(file.server_seed);
  if (file.commitment === commitment) return;
  report("commitment", finding("wrong_commitment", null, "commitment", file.commitment, commitment));
  report("commitment", finding("wrong_commitment", null, "server_seed", file.server_seed));
}

export function checkAscending(values: string[], round: number | null, field: string, report: Report): void {
  let before = "";
  for (const value of values) {
    if (value <= before)
      report("seeds", finding(value === before ? "repeated" : "not_ascending", round, field, value));
    before = value;
  }
}

/**
 * `checkRounds` holds each of the file's rounds against the coup that was worked out for its place. Only the
 * first problems are listed, so a kind of shoe adds its own in the same order, with `checkMore`.
 */
export function checkRounds(
  file: { rounds: Omit<AuditRound, "seal">[]; rules: ShoeRules },
  coups: Coup[],
  report: Report,
  checkMore: (place: number) => void = () => {},
): void {
  const ids = new Set<string>();
  coups.forEach((coup, place) => {
    const round = file.rounds[place];
    if (round === undefined) return;
    if (ids.has(round.id)) report("cards", finding("repeated", place + 1, "id", round.id));
    ids.add(round.id);
    checkHands(round, place + 1, coup, report);
    checkMore(place);
    checkBets(round, place + 1, coup, file.rules, report);
  });
}

/** `lastHand` is the number of the shoe's last hand, or null if the file stops before it can be known. */
export function checkEnding(
  file: { rounds: unknown[]; ended: string },
  lastHand: number | null,
  report: Report,
): void {
  const played = file.rounds.length;
  if (lastHand !== null && played > lastHand)
    report("ending", finding("past_last_hand", null, "rounds", played, lastHand));
  if ((lastHand === null || played < lastHand) && file.ended === "cut_card")
    report("ending", finding("stopped_early", null, "ended", played, lastHand));
}

function checkHands(round: Omit<AuditRound, "seal">, number: number, coup: Coup, report: Report): void {
  const fields = [
    ["number", round.number, number],
    ["player", round.player.join(" "), coup.player.join(" ")],
    ["banker", round.banker.join(" "), coup.banker.join(" ")],
    ["winner", round.winner, winnerOf(coup)],
  ] as const;
  for (const [field, says, should] of fields) {
    if (says !== should) report("cards", finding("wrong_round", number, field, says, should));
  }
}

function checkBets(
  round: Pick<AuditRound, "bets">,
  number: number,
  coup: Coup,
  rules: ShoeRules,
  report: Report,
): void {
  const offered = [...MAIN_SPOTS, ...new Set(rules.side_bets)];
  const placed = new Set<string>();
  for (const bet of round.bets) {
    const place = `${bet.spot} ${bet.player_id}`;
    if (placed.has(place)) report("payouts", finding("repeated", number, "bets", place));
    placed.add(place);
    if (!offered.includes(bet.spot)) {
      report("payouts", finding("not_allowed", number, "spot", bet.spot, offered.join(", ")));
    }
    const owed = settle(bet.spot, bet.stake, coup, rules);
    for (const field of ["returned", "commission"] as const) {
      if (bet[field] !== owed?.[field]) {
        report("payouts", {
          ...finding("wrong_pay", number, field, bet[field], owed?.[field]),
          bet: place.slice(0, 80),
        });
      }
    }
  }
}
