import { Button } from "../Button";
import "./forms.css";

interface Props {
  action: string;
  why: string;
  kind?: "primary" | "danger";
  onClick: () => void;
}

/** `Offer` shows a button beside the sentence that says what it does. */
export function Offer({ action, why, kind, onClick }: Props) {
  return (
    <div class="offer">
      <p>{why}</p>
      <Button kind={kind} onClick={onClick}>
        {action}
      </Button>
    </div>
  );
}
