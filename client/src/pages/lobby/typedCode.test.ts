import { expect, test } from "vitest";
import { typedCode } from "./typedCode";

test.each([
  " K7M2 QX9P ",
  "Ｋ７Ｍ２　ＱＸ９Ｐ",
  "http://192.168.1.5:8000/j/K7M2QX9P/",
  "192.168.1.5:8000/j/K7M2 QX9P",
  "https://cards.example/j/K7M2QX9P?utm_source=chat",
  "１９２。１６８。１。５／ｊ／Ｋ７Ｍ２ＱＸ９Ｐ",
  "https://cards.example/tables/den?key=K7M2QX9P",
  "https://cards.example/tables/den/screen?from=chat&key=K7M2QX9P#top",
  "Come and play: https://cards.example/tables/den?key=K7M2QX9P. See you!",
  "来玩https://cards.example/j/K7M2QX9P，等你",
])("%s holds the code", (typed) => {
  expect(typedCode(typed)).toBe("K7M2QX9P");
});

test("a public table's link holds its id", () => {
  expect(typedCode("https://cards.example/tables/high-rollers/rules")).toBe("high-rollers");
});
