import { t as common } from "../../locales/en/common";

/** `Invitation` stands where a player's own rounds would be, and leads to the tables. */
export function Invitation({ text }: { text: string }) {
  return (
    <>
      <p>{text}</p>
      <a class="button button-primary" href="/">
        {common("toLobby")}
      </a>
    </>
  );
}
