import "./Avatar.css";

/** A player's `colour` is a place in this list. */
export const PALETTE = [
  "#e8695f",
  "#ee9146",
  "#e9c04b",
  "#a9c852",
  "#4fbf80",
  "#3fc1bd",
  "#55aeee",
  "#8592f2",
  "#b583ea",
  "#ea7fc0",
  "#c39b78",
  "#aab7c2",
];

const HAIR = [
  "M13 3h14v9h4v3H9v-3h4z",
  "M12 13a8 8.5 0 0 1 16 0h3v2.5H9V13z",
  "M9 27C6 2 34 2 31 27h-4V16H13v11z",
  "M11 20c-2-16 20-16 18 0q-7-1-9-6-2 5-9 6M16 7a4 4 0 1 1 8 0 4 4 0 0 1-8 0",
  "M11.5 20C7 8 18 6 31 8q0 4-2 5v7l-2-6H14z",
  "M11 22a4 4 0 0 1-1-8 5 5 0 0 1 6-6 5 5 0 0 1 8 0 5 5 0 0 1 6 6 4 4 0 0 1-1 8q-1-8-9-8t-9 8",
  "M5 17l7-4 2-8 6 1 6-2 2 8 8 1q-14 4-31 4",
  "M8 33C3 1 37 1 32 33h-5V19q-5-1-8-6-1 5-6 7v13z",
];
const EYES = [
  "M16.5 20v.8M23.5 20v.8",
  "M15 20.5q1.5-2 3 0M22 20.5q1.5-2 3 0",
  "M12.5 19h15M14.5 20q2 3 3.5 0zM22 20q1.5 3 3.5 0z",
  "M16.5 20v.8M22 20.5h3",
];
const MOUTHS = ["M17.5 25q2.5 2 5 0", "M18.5 25.8q2.5.4 4-1.3", "M17.5 24.5q2.5 3.5 5 0z"];
const COLLARS = ["M15 32v5l10-5v5z", "M18 32h4l-1 2 2 6h-6l2-6z", "M13 32q7 7 14 0-7 12-14 0"];

/** `Sitter` is all that an avatar is made from. A `Person` is one. */
export interface Sitter {
  id: string;
  colour?: number | null;
  bot?: boolean | null;
}

/** `pick` returns the choice that an id makes for one feature, which is the same in every browser. */
function pick(choices: readonly string[], id: string, feature: string): string {
  let hash = 0x811c9dc5;
  for (const letter of feature + id) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
  return choices[(hash >>> 12) % choices.length] as string;
}

export function colourOf({ id, colour }: Sitter): string {
  return PALETTE[colour ?? -1] ?? pick(PALETTE, id, "colour");
}

/** `Avatar` shows a face as wide as `--avatar`. It is a picture: whatever holds it says the name. */
export function Avatar({ person }: { person: Sitter }) {
  const { id, bot } = person;
  return (
    <svg class="avatar" viewBox="0 0 40 40" style={{ backgroundColor: colourOf(person) }} aria-hidden="true">
      <path d="M5 41q1-10 15-11 14 1 15 11z" />
      <path class="avatar-light" d={pick(COLLARS, id, "collar")} />
      <rect class="avatar-light" x="11.5" y="11" width="17" height="19" rx={bot ? 2.5 : 8.5} />
      <path
        d={bot ? "M19 11V8a2.5 2.5 0 1 1 2 0v3zM8 17h3.5v7H8zM28.5 17H32v7h-3.5z" : pick(HAIR, id, "hair")}
      />
      <path class="avatar-line" d={pick(EYES, id, "eyes") + (bot ? "M16 26h8" : pick(MOUTHS, id, "mouth"))} />
    </svg>
  );
}
