/** This file holds a blind round's `left` against every card that this browser has seen. */
import { cardCount } from "../coup";
import { fullShoe, listOfCards, without } from "../draw";
import { finding } from "../findings";
import { addOnce, cardsSeen, finishedCoup, keep, type ShoeRecord } from "../shoeRecord";

const FEWEST_CARDS = 4;
const MOST_CARDS = 6;

export function seeLeft(shoeRecord: ShoeRecord, number: number, left: string | null | undefined): void {
  const known = shoeRecord.rounds[number]?.left !== undefined;
  keep(shoeRecord, number, { left: left ?? "" });
  if (known) return;
  let [fewestUnseen, mostUnseen] = [0, 0];
  const earlier = Array.from({ length: number - 1 }, (_, place) => shoeRecord.rounds[place + 1] ?? {});
  const from = Math.max(0, earlier.map((facts) => facts.left !== undefined).lastIndexOf(true));
  // `most` is what would be left if no card had gone unseen.
  let most = earlier[from]?.left ?? fullShoe(JSON.parse(shoeRecord.facts.rules ?? "{}").decks);
  let size = listOfCards(most).length;
  for (const facts of earlier.slice(from)) {
    const [cards, coup] = [cardsSeen(facts), finishedCoup(facts)];
    most = without(most, cards);
    size -= cards.length;
    fewestUnseen += coup ? 0 : Math.max(1, FEWEST_CARDS - cards.length);
    mostUnseen += (coup ? cardCount(coup) : MOST_CARDS) - cards.length;
  }
  const unseen = size - listOfCards(left ?? "").length;
  const fits =
    /^\d{52}$/.test(left ?? "") && [...(left ?? "")].every((count, place) => count <= most.charAt(place));
  if (!fits || unseen < fewestUnseen || unseen > mostUnseen)
    addOnce(shoeRecord.failures, finding("wrong_left", number, "left", left, most));
}
