import { expect, test } from "vitest";
import { typedNumber } from "./typedNumber";

test("an amount is read in any digits and with any separators", () => {
  const thousands = [
    "1500",
    " 1500 ",
    "１５００",
    "１，５００",
    "1,500",
    "1.500",
    "1 500",
    "1\u202f500",
    "1’500",
    "١٬٥٠٠",
    "१५००",
    "1,500.00",
    "1.500,00",
    "\u200f1500",
  ];
  for (const typed of thousands) expect(typedNumber(typed, true), typed).toBe(1500);
  for (const typed of ["1,000,000", "1.000.000", "10,00,000", "100,0000"])
    expect(typedNumber(typed, true), typed).toBe(1e6);
});

test("a fraction takes a point or a comma", () => {
  for (const typed of ["4.35", "4,35", "４。３５", "４．３５％", "٤٫٣٥", "4.350"])
    expect(typedNumber(typed, false), typed).toBe(4.35);
  expect(["0,125", ".5", "3,600"].map((typed) => typedNumber(typed, false))).toEqual([0.125, 0.5, 3600]);
});

test("what is no number is never guessed at", () => {
  for (const typed of [
    "",
    ".",
    "1,5",
    "2.50",
    "-5",
    "1e3",
    "0x10",
    "1 5",
    "1,000 000",
    "1,,000",
    "5k",
    "ten",
  ])
    expect(typedNumber(typed, true), typed).toBeUndefined();
});
