import type { ComponentChildren } from "preact";

/** `Figure` shows one name and value of a `dl`. */
export function Figure({ name, children }: { name: string; children: ComponentChildren }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}
