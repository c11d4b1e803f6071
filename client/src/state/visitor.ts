import { signal } from "@preact/signals";
import { api } from "../net/api";
import type { Visitor } from "../protocol/club";

/** `visitor` is what the server last said of this browser and of the club. It is null until the first answer. */
export const visitor = signal<Visitor | null>(null);

/** A page works without the answer, so a failure keeps the last one. */
export function askVisitor(): void {
  api<Visitor>("/api/visitor").then(
    (answer) => {
      visitor.value = answer;
    },
    () => {},
  );
}
