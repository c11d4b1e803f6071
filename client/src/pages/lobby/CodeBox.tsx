import { useState } from "preact/hooks";
import { t as common } from "../../locales/en/common";
import { t } from "../../locales/en/lobby";
import { useServerBack } from "../../net/useServerBack";
import { withRoot } from "../../root";
import { Button } from "../../ui/Button";
import { typedCode } from "./typedCode";

type Problem = "noSuchCode" | "tooManyCodes" | "unreachable";

/** `follow` tries the short link first, so that a slip of the finger leaves the code in its box. */
async function follow(code: string): Promise<Problem | undefined> {
  const link = withRoot(`/j/${encodeURIComponent(code)}`);
  const answer = await fetch(link, { redirect: "manual" }).catch(() => null);
  if (!answer || answer.status >= 500) return "unreachable";
  if (answer.type !== "opaqueredirect") return answer.status === 429 ? "tooManyCodes" : "noSuchCode";
  location.assign(link);
}

export function CodeBox() {
  const [typed, setTyped] = useState("");
  const [problem, setProblem] = useState<Problem>();
  useServerBack(problem === "unreachable", () => setProblem(undefined));
  const join = async (event: Event) => {
    event.preventDefault();
    setProblem(undefined);
    setProblem(await follow(typedCode(typed)));
  };
  return (
    <form class="lobby-code" onSubmit={join}>
      <h2>{t("privateTable")}</h2>
      <div>
        <input
          required
          autoComplete="off"
          autocapitalize="characters"
          autocorrect="off"
          spellcheck={false}
          aria-label={t("code")}
          aria-invalid={problem === "noSuchCode"}
          placeholder={t("code")}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <Button type="submit">{t("join")}</Button>
      </div>
      {problem && (
        <p class="bad" role="alert">
          {problem === "unreachable" ? common(problem) : t(problem)}
        </p>
      )}
    </form>
  );
}
