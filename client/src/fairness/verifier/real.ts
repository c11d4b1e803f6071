/** This file checks a shoe whose cards a person entered: the drawing, the count of each card and the pays. */
import { type Coup, deal } from "../coup";
import { finding, type Remark } from "../findings";
import { DECK } from "../stream";
import type { RealFile } from "./form";
import { checkRounds, type Dealt, type Report } from "./rounds";
import type { PlacedCoup } from "./shoe";

const FEWEST_CARDS = 4;
const MOST_CARDS = 6;

const inDealingOrder = ({ player, banker }: Coup) =>
  [player[0], banker[0], player[1], banker[1], ...player.slice(2), ...banker.slice(2)].filter(
    (card) => card !== undefined,
  );

export function checkReal(file: RealFile, report: Report): Dealt {
  const { decks } = file.rules;
  const most = (decks * DECK.length) / FEWEST_CARDS;
  if (file.rounds.length > most)
    report("cards", finding("not_range", null, "rounds", file.rounds.length, `0–${most}`));
  const cards: string[] = [];
  const coups: PlacedCoup[] = [];
  const seen = new Map<string, number>();
  for (const round of file.rounds.slice(0, most)) {
    const number = coups.length + 1;
    // The spare cards show where the rules call for one that the file lacks.
    const due = deal([...inDealingOrder(round), ...DECK.slice(0, MOST_CARDS)]);
    const wrong = (["player", "banker"] as const).find((hand) => round[hand].length !== due[hand].length);
    if (wrong)
      report("cards", finding("wrong_drawing", number, wrong, round[wrong].length, due[wrong].length));
    const coup = { player: round.player.slice(0, 3), banker: round.banker.slice(0, 3) };
    for (const hand of ["player", "banker"] as const) {
      for (const card of coup[hand]) {
        const times = (seen.get(card) ?? 0) + 1;
        seen.set(card, times);
        if (times > decks) report("cards", finding("one_too_many", number, hand, card, decks));
      }
    }
    coups.push({ ...(wrong ? due : coup), start: cards.length });
    cards.push(...inDealingOrder(coups.at(-1) as Coup));
  }
  checkRounds(file, coups, report);
  checkVoided(file, report);
  if (file.ended === "cut_card")
    report("ending", finding("not_allowed", null, "ended", file.ended, "closed"));
  const notes = file.voided.length ? [finding<Remark>("voided", null, "voided", file.voided.length)] : [];
  return { cards, burned: 0, coups, notes };
}

function checkVoided({ rounds, voided }: RealFile, report: Report): void {
  const ids = new Set(rounds.map(({ id }) => id));
  for (const { id, cards } of voided) {
    if (ids.has(id)) report("form", finding("repeated", null, "id", id));
    ids.add(id);
    if (cards.length > MOST_CARDS)
      report("form", finding("not_range", null, "cards", cards.length, `0–${MOST_CARDS}`));
  }
}
