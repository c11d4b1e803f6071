/** This file shuffles a sealed shoe again, and compares its file with the result. */
import { type Finding, finding, type Remark } from "../findings";
import { digest, mixSeeds } from "../hashes";
import type { SealedFile } from "./form";
import { checkAscending, checkCommitment, checkEnding, checkRounds, type Dealt, type Report } from "./rounds";
import { burnOf, playShoe, shuffle } from "./shoe";

export function checkSealed(file: SealedFile, report: Report): Dealt {
  checkCommitment(file, report);
  checkSeeds(file, report);
  const { cards, seals } = shuffle(file.server_seed, mixSeeds(file.player_seeds), file.rules.decks);
  if (file.seal !== seals[0]) report("shuffle", finding("wrong_shuffle", null, "seal", file.seal, seals[0]));
  const burn = burnOf(cards);
  if (file.burn.join(" ") !== burn.join(" "))
    report("burn", finding("wrong_burn", null, "burn", file.burn.join(" "), burn.join(" ")));

  const all = playShoe(cards, file.rules.cut_card);
  const coups = all.slice(0, file.rounds.length);
  checkRounds(file, coups, report, (place) => {
    const [says, should] = [file.rounds[place]?.seal, seals[coups[place]?.start ?? 0]];
    if (says !== should) report("cards", finding("wrong_round", place + 1, "seal", says, should));
  });
  checkEnding(file, all.length, report);
  return { cards, burned: burn.length, coups, notes: notesOn(file) };
}

function checkSeeds(file: SealedFile, report: Report): void {
  for (const field of ["pledges", "player_seeds"] as const) checkAscending(file[field], null, field, report);
  const pledges = new Set(file.pledges);
  for (const seed of file.player_seeds) {
    if (!pledges.has(digest(seed))) report("seeds", finding("unpledged_seed", null, "player_seeds", seed));
  }
}

function notesOn({ player_seeds, pledges, ended, rounds }: SealedFile): Finding<Remark>[] {
  if (player_seeds.length >= pledges.length) return [];
  const code = ended === "restored" && rounds.length === 0 ? "seeds_missing_in_restore" : "seeds_missing";
  return [finding(code, null, "player_seeds", player_seeds.length, pledges.length)];
}
