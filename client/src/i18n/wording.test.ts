import { expect, test } from "vitest";
import { personName } from "./wording";

const named = (name: string, other: string) => {
  const person = { id: "one", name, tag: "1111" };
  return personName(person, [person, { id: "two", name: other, tag: "2222" }]);
};

test.each([
  ["Ada", "Ada"],
  ["Ada", "ada"],
  ["Ada", "\uff21da"],
  ["Ada", "\u0410da"],
  ["Ada", "Ada\u200b"],
  ["Ada", "Ad\u00e1."],
  ["Bill", "BiII"],
  ["Bob", "B0b"],
])("%s is tagged beside %s", (name, other) => expect(named(name, other)).toBe(`${name} #1111`));

test.each([
  ["Ada", "Adam"],
  ["小明", "小红"],
])("%s needs no tag beside %s", (name, other) => expect(named(name, other)).toBe(name));
