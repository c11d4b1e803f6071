import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Spot } from "../../protocol/rules";

/** A point is in pixels from the top left of the felt. */
export interface Point {
  x: number;
  y: number;
}

/** A spot's point is the middle of the player's own stake. `reach` is the room on either side of it. */
export interface SpotLayout extends Point {
  chip: number;
  reach: number;
  side: boolean;
}

export interface FeltLayout {
  dealer: Point;
  seats: Point & { width: number; count: number };
  spots: Partial<Record<Spot, SpotLayout>>;
}

const FEWEST_SEATS = 3;
const MOST_SEATS = 11;
/** A seat is this many times as wide as the row's text is high. */
const SEAT_EMS = 4;

function measure(row: HTMLElement, felt: HTMLElement): FeltLayout {
  const origin = felt.getBoundingClientRect();
  const boxOf = (element: Element | null) => {
    const { left, top, width, height } = (element ?? felt).getBoundingClientRect();
    return { x: left - origin.left + width / 2, y: top - origin.top + height / 2, width, height };
  };
  const spots: FeltLayout["spots"] = {};
  for (const button of felt.querySelectorAll<HTMLElement>(".spot")) {
    const whole = boxOf(button);
    const own = boxOf(button.querySelector(".spot-stake"));
    spots[button.dataset.spot as Spot] = button.matches(".spot-side")
      ? {
          x: whole.x - whole.width / 2,
          y: whole.y + whole.height / 2,
          chip: whole.height * 0.8,
          reach: 0,
          side: true,
        }
      : { ...own, chip: own.height, reach: whole.width / 2 - Math.abs(own.x - whole.x), side: false };
  }
  const seats = boxOf(row);
  const fitting = Math.floor(seats.width / SEAT_EMS / Number.parseFloat(getComputedStyle(row).fontSize));
  const count = Math.max(FEWEST_SEATS, Math.min(MOST_SEATS, fitting));
  return { dealer: boxOf(felt.querySelector(".stage")), seats: { ...seats, count }, spots };
}

/** `useFeltLayout` measures the felt around the row of seats, again whenever a size or `spots` changes. */
export function useFeltLayout(row: RefObject<HTMLElement | null>, spots: string): FeltLayout | undefined {
  const [layout, setLayout] = useState<FeltLayout>();
  useLayoutEffect(() => {
    const seats = row.current as HTMLElement;
    const felt = seats.parentElement as HTMLElement;
    const sizes = new ResizeObserver(() => setLayout(measure(seats, felt)));
    for (const part of [felt, seats, ...felt.querySelectorAll(".stage, .spots")]) sizes.observe(part);
    return () => sizes.disconnect();
  }, [spots]);
  return layout;
}
