/** This file holds the witness's checks of the burn and of each card, as they are shown. */
import { burnSize, cardCount, deal, nextHand, total, winnerOf } from "../coup";
import { finding } from "../findings";
import { digest, sealOf } from "../hashes";
import { addOnce, cardsSeen, factsOf, finishedCoup, keep, type Testimony } from "../shoeRecord";

const CARD = /^[A2-9TJQK][CDHS]$/;

interface SealedCard {
  card: string;
  next: string;
}

interface ShownCard extends SealedCard {
  index: number;
  hand: string;
  total: number;
}

export function seeBurn(testimony: Testimony, seal: string, burn: readonly SealedCard[]): void {
  keep(testimony, null, {
    seal,
    burn: burn.map(({ card }) => card).join(" "),
    burn_next: burn.at(-1)?.next ?? null,
  });
  let before = seal;
  for (const card of burn) {
    checkSeal(testimony, null, "burn", card, before);
    before = card.next;
  }
  const size = burnSize(burn[0]?.card ?? "");
  if (burn.length !== size) addOnce(testimony.failures, finding("misdealt", null, "burn", burn.length, size));
}

/** After a gap there is nothing to link the seal to, until the audit file fills the gap. */
export function seeRound(testimony: Testimony, number: number, id: string, seal: string): void {
  keep(testimony, number, { id, seal });
  const before = testimony.rounds[number - 1];
  const coup = finishedCoup(before);
  const linked = number === 1 ? testimony.facts.burn_next : coup && before?.[`next_${cardCount(coup) - 1}`];
  if (linked && linked !== seal)
    addOnce(testimony.failures, finding("changed", number, "seal", seal, linked));
}

/** `seeCard` says whether the card could be checked, which takes its round's seal and every card since. */
export function seeCard(testimony: Testimony, number: number, shown: ShownCard): boolean {
  const { index, card, next } = shown;
  if (![0, 1, 2, 3, 4, 5].includes(index)) {
    addOnce(testimony.failures, finding("misdealt", number, "index", index));
    return false;
  }
  keep(testimony, number, { [`card_${index}`]: card, [`next_${index}`]: next });
  const facts = factsOf(testimony, number);
  const earlier = cardsSeen(facts).slice(0, index);
  const seal = index === 0 ? facts.seal : facts[`next_${index - 1}`];
  if (earlier.length < index || seal === undefined) return false;
  checkSeal(testimony, number, `card_${index}`, shown, seal);
  const coup = deal(earlier);
  const hand = nextHand(coup);
  if (hand !== shown.hand) {
    addOnce(testimony.failures, finding("misdealt", number, "hand", shown.hand, hand));
  } else {
    const sum = total([...coup[hand], card]);
    if (sum !== shown.total)
      addOnce(testimony.failures, finding("misdealt", number, "total", shown.total, sum));
  }
  return true;
}

export function seeWinner(testimony: Testimony, number: number, winner: string): void {
  keep(testimony, number, { winner });
  const coup = finishedCoup(testimony.rounds[number]);
  if (coup && winnerOf(coup) !== winner) {
    addOnce(testimony.failures, finding("misdealt", number, "winner", winner, winnerOf(coup)));
  }
}

/** A restore ends a shoe a second time, so that ending is not held against the first. */
export function seeReveal(testimony: Testimony, serverSeed: string, ended: string): void {
  keep(testimony, null, { server_seed: serverSeed, ended: ended === "restored" ? null : ended });
  if (digest(serverSeed) !== testimony.facts.commitment) {
    addOnce(testimony.failures, finding("wrong_reveal", null, "server_seed", serverSeed));
  }
}

function checkSeal(
  testimony: Testimony,
  round: number | null,
  field: string,
  shown: SealedCard,
  seal: string,
): void {
  if (!CARD.test(shown.card) || sealOf(shown.card, shown.next) !== seal) {
    addOnce(testimony.failures, finding("broken_seal", round, field, `${shown.card}:${shown.next}`, seal));
  }
}
