import { expect, test } from "vitest";
import { cancelledSentence } from "./wording";

test("a practice that was left is not said to be cancelled by the host", () => {
  expect(cancelledSentence({ practice: false })).toBe("The host has cancelled this tournament");
  expect(cancelledSentence({ practice: true })).toBe("This practice ended because nobody was at its table");
});
