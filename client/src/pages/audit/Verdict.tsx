import type { ComponentChildren } from "preact";
import { Seal, type SealKind } from "../../ui/witness/Seal";

interface Props {
  kind: SealKind;
  title: string;
  children: ComponentChildren;
}

export function Verdict({ kind, title, children }: Props) {
  return (
    <section class="verdict" data-verdict={kind}>
      <Seal kind={kind} />
      <h2 aria-live="polite">{title}</h2>
      <div>{children}</div>
    </section>
  );
}
