import { useState } from "preact/hooks";
import { refusalSentence } from "../../i18n/refusal";
import { t } from "../../locales/en/company";
import { type ApiFailure, api } from "../../net/api";
import type { Person } from "../../protocol/parts";
import { Avatar, colourOf, PALETTE } from "../../ui/Avatar";
import "./Colours.css";

/** `Colours` lets a player choose their avatar's colour. The server then sends each of their tabs a snapshot. */
export function Colours({ person }: { person: Person }) {
  const [problem, setProblem] = useState("");
  const choose = (colour: number) =>
    api("/api/me/colour", "PUT", { colour }).then(
      () => setProblem(""),
      (failure: ApiFailure) => setProblem(refusalSentence(failure)),
    );
  const names = t("colours").split(",");
  return (
    <>
      <p>{t("colourWhy")}</p>
      <div class="colours">
        {PALETTE.map((shade, colour) => (
          <button
            key={shade}
            type="button"
            aria-label={names[colour]}
            aria-pressed={shade === colourOf(person)}
            onClick={() => choose(colour)}
          >
            <Avatar person={{ ...person, colour }} />
          </button>
        ))}
      </div>
      {problem && (
        <p class="bad" role="alert">
          {problem}
        </p>
      )}
    </>
  );
}
