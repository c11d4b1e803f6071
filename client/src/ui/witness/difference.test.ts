import { expect, test } from "vitest";
import { finding } from "../../fairness/findings";
import { language } from "../../i18n/language";
import { difference } from "./difference";

test.each([
  [
    "wrong_round",
    "player",
    "7S 4C",
    "7S 4D",
    "Player's card 2: It says 4 of clubs, and should say 4 of diamonds.",
  ],
  [
    "wrong_round",
    "banker",
    "7S 4C",
    "7S 4C AH",
    "Banker's card 3: It says no card, and should say Ace of hearts.",
  ],
  ["wrong_burn", "burn", "AS 2C", "AS 3C", "Burned card 2: It says 2 of clubs, and should say 3 of clubs."],
  ["wrong_round", "winner", "tie", "banker", "The winner: It says Tie, and should say Banker."],
  [
    "rewritten",
    "card_4",
    "–",
    "TH",
    "Card 5 of the round: It now says no card, and this browser saw 10 of hearts.",
  ],
  ["wrong_pay", "returned", "100", "200", "It says 1 chip, and should say 2 chips."],
  ["wrong_round", "seal", "ab", "cd", ""],
])("%s in %s is put into words", (code, field, says, should, words) => {
  language.value = "en";
  expect(difference(finding(code, 1, field, says, should))).toBe(words);
});
