import { expect, test } from "vitest";
import { MAX_ENTRANTS, MAX_SEATS_IN_TURNS, MAX_STAGES } from "../../../protocol/tournaments";
import { casinoStages } from "./presets";

test("the casino's heats bring any field down to a final that can bet in turn", () => {
  for (let players = 2; players <= MAX_ENTRANTS; players++) {
    const stages = casinoStages(players);
    const finalists = stages
      .slice(0, -1)
      .reduce((left, { seats, advance }) => Math.ceil(left / Number(seats)) * Number(advance), players);
    expect(finalists >= 2 && finalists <= MAX_SEATS_IN_TURNS && stages.length <= MAX_STAGES).toBe(true);
  }
});

test("up to 24 play one round of heats", () => {
  expect([2, 18, 24, 25].map((players) => casinoStages(players).length)).toEqual([2, 2, 2, 3]);
});
