import type { ButtonHTMLAttributes } from "preact";
import "./Button.css";

type Props = Omit<ButtonHTMLAttributes<HTMLButtonElement>, "class"> & {
  kind?: "plain" | "primary" | "quiet" | "danger";
  class?: string;
};

/** A link takes the same look with `class="button"` or `class="button button-primary"`. */
export function Button({ kind = "plain", class: more = "", ...rest }: Props) {
  return <button type="button" class={`button button-${kind} ${more}`} {...rest} />;
}
