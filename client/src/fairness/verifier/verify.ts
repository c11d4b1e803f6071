/** This file works a shoe out again from its seeds, and compares the audit file with the result. */
import { type Coup, winnerOf } from "../coup";
import { FILE_CHECKS, type FileCheck, type FileFault, type Finding, finding, type Remark } from "../findings";
import { digest, mixSeeds } from "../hashes";
import { MAIN_SPOTS, type ShoeRules, settle } from "../pays";
import { type AuditFile, type AuditRound, checkForm } from "./form";
import type { JsonObject } from "./json";
import { burnOf, playShoe, shuffle } from "./shoe";
import { isSigned } from "./signature";

/** Every problem is counted, and this many of each check's are listed. */
const MAX_PROBLEMS_LISTED = 50;

export interface CheckResult {
  check: FileCheck;
  /** `ran` is false when a malformed file kept the check from running. */
  ran: boolean;
  count: number;
  problems: Finding<FileFault>[];
}

export interface Verdict {
  checks: CheckResult[];
  notes: Finding<Remark>[];
  /** `shoe` holds the file and the order that its seeds give. It is null if the file is malformed. */
  shoe: { file: AuditFile; cards: string[] } | null;
}

type Report = (check: FileCheck, problem: Finding<FileFault>) => void;

/** `wanted` is the id of the shoe that the file was asked for, if it was. */
export function verifyShoe(document: JsonObject, wanted: string | null = null): Verdict {
  const checks = FILE_CHECKS.map(
    (check): CheckResult => ({ check, ran: check === "form", count: 0, problems: [] }),
  );
  const report: Report = (check, problem) => {
    const result = checks[FILE_CHECKS.indexOf(check)] as CheckResult;
    if (++result.count <= MAX_PROBLEMS_LISTED) result.problems.push(problem);
  };
  const file = checkForm(document, (problem) => report("form", problem));
  if (file === null) return { checks, notes: [], shoe: null };
  for (const result of checks) result.ran = true;

  if (wanted !== null && file.shoe !== wanted)
    report("form", finding("other_shoe", null, "shoe", file.shoe, wanted));
  checkRules(file.rules, report);
  checkSeeds(file, report);
  const { cards, seals } = shuffle(file.server_seed, mixSeeds(file.player_seeds), file.rules.decks);
  if (file.seal !== seals[0]) report("shuffle", finding("wrong_shuffle", null, "seal", file.seal, seals[0]));
  const burn = burnOf(cards).join(" ");
  if (file.burn.join(" ") !== burn)
    report("burn", finding("wrong_burn", null, "burn", file.burn.join(" "), burn));

  const coups = playShoe(cards, file.rules.cut_card);
  const ids = new Set<string>();
  coups.forEach((coup, place) => {
    const round = file.rounds[place];
    if (round === undefined) return;
    if (ids.has(round.id)) report("cards", finding("repeated", place + 1, "id", round.id));
    ids.add(round.id);
    checkCards(round, place + 1, coup, seals[coup.start], report);
    checkBets(round, place + 1, coup, file.rules, report);
  });
  const played = file.rounds.length;
  if (played > coups.length)
    report("ending", finding("past_last_hand", null, "rounds", played, coups.length));
  if (played < coups.length && file.ended === "cut_card") {
    report("ending", finding("stopped_early", null, "ended", played, coups.length));
  }
  if (!isSigned(document, file.public_key, file.signature)) {
    report("signature", finding("wrong_signature", null, "signature"));
  }
  return { checks, notes: notesOn(file), shoe: { file, cards } };
}

function checkRules({ variant, commission_bp, side_bets }: ShoeRules, report: Report): void {
  if (variant !== "classic" && commission_bp !== 0) {
    report("form", finding("not_allowed", null, "commission_bp", commission_bp, 0));
  }
  const repeated = side_bets.find((spot, place) => side_bets.indexOf(spot) !== place);
  if (repeated) report("form", finding("repeated", null, "side_bets", repeated));
}

function checkSeeds(file: AuditFile, report: Report): void {
  const commitment = digest(file.server_seed);
  if (file.commitment !== commitment) {
    report("commitment", finding("wrong_commitment", null, "commitment", file.commitment, commitment));
    report("commitment", finding("wrong_commitment", null, "server_seed", file.server_seed));
  }
  for (const field of ["pledges", "player_seeds"] as const) {
    let before = "";
    for (const value of file[field]) {
      if (value <= before)
        report("seeds", finding(value === before ? "repeated" : "not_ascending", null, field, value));
      before = value;
    }
  }
  const pledges = new Set(file.pledges);
  for (const seed of file.player_seeds) {
    if (!pledges.has(digest(seed))) report("seeds", finding("unpledged_seed", null, "player_seeds", seed));
  }
}

function checkCards(
  round: AuditRound,
  number: number,
  coup: Coup,
  seal: string | undefined,
  report: Report,
): void {
  const fields = [
    ["number", round.number, number],
    ["seal", round.seal, seal],
    ["player", round.player.join(" "), coup.player.join(" ")],
    ["banker", round.banker.join(" "), coup.banker.join(" ")],
    ["winner", round.winner, winnerOf(coup)],
  ] as const;
  for (const [field, says, should] of fields) {
    if (says !== should) report("cards", finding("wrong_round", number, field, says, should));
  }
}

function checkBets(round: AuditRound, number: number, coup: Coup, rules: ShoeRules, report: Report): void {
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

function notesOn(file: AuditFile): Finding<Remark>[] {
  const notes: Finding<Remark>[] = [];
  if (file.ended !== "cut_card") notes.push(finding("early_end", null, "ended", file.ended));
  if (file.player_seeds.length < file.pledges.length) {
    const reshuffled = file.ended === "restored" && file.rounds.length === 0;
    const code = reshuffled ? "seeds_missing_in_restore" : "seeds_missing";
    notes.push(finding(code, null, "player_seeds", file.player_seeds.length, file.pledges.length));
  }
  return notes;
}
