/** This file holds the witness's checks of the burn and of each card, as they are shown. */
import { burnSize, cardCount, deal, nextHand, total, winnerOf } from "../coup";
import { finding } from "../findings";
import { digest, sealOf } from "../hashes";
import { addOnce, cardsSeen, factsOf, finishedCoup, keep, kindOf, type ShoeRecord } from "../shoeRecord";

const CARD = /^[A2-9TJQK][CDHS]$/;

interface SealedCard {
  card: string;
  next: string | null;
}

interface ShownCard extends SealedCard {
  index: number;
  hand: string;
  total: number;
}

export function seeBurn(shoeRecord: ShoeRecord, seal: string, burn: readonly SealedCard[]): void {
  keep(shoeRecord, null, {
    seal,
    burn: burn.map(({ card }) => card).join(" "),
    burn_next: burn.at(-1)?.next ?? null,
  });
  let before = seal;
  for (const card of burn) {
    checkSeal(shoeRecord, null, "burn", card, before);
    before = card.next ?? "";
  }
  const size = burnSize(burn[0]?.card ?? "");
  if (burn.length !== size)
    addOnce(shoeRecord.failures, finding("misdealt", null, "burn", burn.length, size));
}

/** After a gap there is nothing to link the seal to, until the audit file fills the gap. */
export function seeRound(shoeRecord: ShoeRecord, number: number, id: string, seal: string | null): void {
  keep(shoeRecord, number, { id, seal });
  const before = shoeRecord.rounds[number - 1];
  const coup = finishedCoup(before);
  const linked = number === 1 ? shoeRecord.facts.burn_next : coup && before?.[`next_${cardCount(coup) - 1}`];
  if (linked && linked !== seal)
    addOnce(shoeRecord.failures, finding("changed", number, "seal", seal, linked));
}

/** `seeCard` says whether the card could be checked, which takes its round's seal and every card since. */
export function seeCard(shoeRecord: ShoeRecord, number: number, shown: ShownCard): boolean {
  const { index, card, next } = shown;
  if (![0, 1, 2, 3, 4, 5].includes(index)) {
    addOnce(shoeRecord.failures, finding("misdealt", number, "index", index));
    return false;
  }
  keep(shoeRecord, number, { [`card_${index}`]: card, [`next_${index}`]: next });
  const facts = factsOf(shoeRecord, number);
  const earlier = cardsSeen(facts).slice(0, index);
  const seal = index === 0 ? facts.seal : facts[`next_${index - 1}`];
  if (earlier.length < index) return false;
  if (kindOf(shoeRecord) !== "sealed") {
    if (!CARD.test(card)) addOnce(shoeRecord.failures, finding("misdealt", number, `card_${index}`, card));
  } else if (seal === undefined) return false;
  else checkSeal(shoeRecord, number, `card_${index}`, shown, seal);
  const coup = deal(earlier);
  const hand = nextHand(coup);
  if (hand !== shown.hand) {
    addOnce(shoeRecord.failures, finding("misdealt", number, "hand", shown.hand, hand));
  } else {
    const sum = total([...coup[hand], card]);
    if (sum !== shown.total)
      addOnce(shoeRecord.failures, finding("misdealt", number, "total", shown.total, sum));
  }
  return true;
}

export function seeWinner(shoeRecord: ShoeRecord, number: number, winner: string): void {
  keep(shoeRecord, number, { winner });
  const coup = finishedCoup(shoeRecord.rounds[number]);
  if (coup && winnerOf(coup) !== winner) {
    addOnce(shoeRecord.failures, finding("misdealt", number, "winner", winner, winnerOf(coup)));
  }
}

/** A restore ends a shoe a second time, so that ending is not held against the first. */
export function seeReveal(shoeRecord: ShoeRecord, serverSeed: string | null, ended: string): void {
  keep(shoeRecord, null, { server_seed: serverSeed, ended: ended === "restored" ? null : ended });
  if ((serverSeed === null ? undefined : digest(serverSeed)) !== shoeRecord.facts.commitment) {
    addOnce(shoeRecord.failures, finding("wrong_reveal", null, "server_seed", serverSeed));
  }
}

function checkSeal(
  shoeRecord: ShoeRecord,
  round: number | null,
  field: string,
  shown: SealedCard,
  seal: string,
): void {
  if (!CARD.test(shown.card) || sealOf(shown.card, shown.next ?? "") !== seal) {
    addOnce(shoeRecord.failures, finding("broken_seal", round, field, `${shown.card}:${shown.next}`, seal));
  }
}
