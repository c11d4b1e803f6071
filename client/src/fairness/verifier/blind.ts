/** This file draws a blind shoe's rounds again from their seeds, and compares its file with the result. */
import { deal } from "../coup";
import { drawCards, fullShoe, hashBets, hashRoundPledges, listOfCards, roundSeedOf, without } from "../draw";
import { type Finding, finding, type Remark } from "../findings";
import { digest } from "../hashes";
import { DECK } from "../stream";
import type { BlindFile, BlindRound } from "./form";
import { checkAscending, checkCommitment, checkEnding, checkRounds, type Dealt, type Report } from "./rounds";
import type { PlacedCoup } from "./shoe";

export function checkBlind(file: BlindFile, report: Report): Dealt {
  checkCommitment(file, report);
  const { decks, cut_card } = file.rules;
  const dealt: string[] = [];
  const coups: PlacedCoup[] = [];
  let left = fullShoe(decks);
  let lastHand: number | null = null;
  for (const round of file.rounds) {
    if (lastHand !== null) break;
    const number = coups.length + 1;
    const roundSeed = roundSeedOf(file.server_seed, number);
    checkSeeds(round, number, digest(roundSeed), report);
    checkBetsHash(round, number, report);
    if (decks * DECK.length - dealt.length <= cut_card) lastHand = number;
    const cards = drawCards(roundSeed, round.player_seeds, left);
    coups.push({ ...deal(cards), start: dealt.length });
    dealt.push(...cards);
    left = without(left, cards);
  }
  checkRounds(file, coups, report);
  checkEnding(file, lastHand, report);
  const notes = file.rounds.slice(0, coups.length).flatMap((round, place) => noteOn(round, place + 1));
  return { cards: [...dealt, ...listOfCards(left)], burned: 0, coups, notes };
}

function checkSeeds(round: BlindRound, number: number, seal: string, report: Report): void {
  if (round.seal !== seal) report("shuffle", finding("wrong_seal", number, "seal", round.seal, seal));
  for (const field of ["player_seeds", "missing"] as const)
    checkAscending(round[field], number, field, report);
  const answered = new Set(round.player_seeds.map(digest));
  for (const pledge of round.missing) {
    if (answered.has(pledge)) report("seeds", finding("repeated", number, "missing", pledge));
  }
  const [says, should] = [round.round_pledges_hash, hashRoundPledges(seal, round)];
  if (says !== should)
    report("seeds", finding("wrong_pledges_hash", number, "round_pledges_hash", says, should));
}

function checkBetsHash({ bets, bets_hash }: BlindRound, number: number, report: Report): void {
  const foreign = bets.find(({ player_id }) => /[\u0080-\uffff]/.test(player_id));
  if (foreign) report("form", finding("not_ascii", number, "player_id", foreign.player_id));
  const should = hashBets(bets);
  if (bets_hash !== should)
    report("payouts", finding("wrong_bets_hash", number, "bets_hash", bets_hash, should));
}

function noteOn({ player_seeds, missing, bets }: BlindRound, number: number): Finding<Remark>[] {
  const pledges = player_seeds.length + missing.length;
  if (missing.length > 0)
    return [finding("round_seeds_missing", number, "missing", player_seeds.length, pledges)];
  return pledges === 0 && bets.length > 0 ? [finding("round_unseeded", number, "player_seeds")] : [];
}
