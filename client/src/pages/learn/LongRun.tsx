import { percent } from "../../i18n/format";
import { t as chartText } from "../../locales/en/chart";
import { t as game } from "../../locales/en/game";
import { t } from "../../locales/en/learn";
import { useAnswer } from "../../net/useAnswer";
import type { LongRun } from "../../protocol/learn";
import { Loaded } from "../../ui/States";
import { SharesPlot } from "./SharesPlot";

const points = (fraction: number) => Math.abs(fraction * 100).toFixed(3);

function Figures({ run }: { run: LongRun }) {
  const [shoes, hands] = [run.shoes.toLocaleString("en"), run.hands.toLocaleString("en")];
  return (
    <>
      <figure class="felt learn-stage learn-plot">
        <SharesPlot run={run} />
        <figcaption class="learn-source">{t("plotKey")}</figcaption>
      </figure>
      <div class="learn-words">
        <p>{t("runText", { shoes, hands })}</p>
        <table class="learn-run">
          <thead>
            <tr>
              {(["result", "simulated", "exact", "gap", "allowed"] as const).map((column) => (
                <th key={column} scope="col">
                  {t(column)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {run.rows.map(({ winner, simulated, exact, gap, allowed }) => (
              <tr key={winner}>
                <th scope="row" class={`tint-${winner}`}>
                  {game(winner)}
                </th>
                <td>{percent(simulated, 3)}</td>
                <td>{percent(exact, 3)}</td>
                <td>{(gap < 0 ? "−" : "+") + points(gap)}</td>
                <td>±{points(allowed)}</td>
              </tr>
            ))}
          </tbody>
        </table>
        <p class="learn-note soft">{t("points")}</p>
        <p>{t("runWarning")}</p>
        <details class="learn-note">
          <summary>{t("method")}</summary>
          <p>
            {t("methodRun", {
              decks: run.rules.decks,
              cut: run.rules.cut_card,
              each: (run.hands / run.shoes).toFixed(2),
            })}
          </p>
          <p>{t("methodExact")}</p>
          <p>
            {t("methodRepeat")}{" "}
            <code>
              baccarat simulate --shoes {run.shoes} --seed {run.seed}
            </code>
          </p>
        </details>
        <p class="learn-note">
          <a href="/lab">{t("toLab")}</a> · <a href="/drill">{chartText("toDrill")}</a>
        </p>
      </div>
    </>
  );
}

export function LongRunStep() {
  const answer = useAnswer<LongRun>("/api/learn/long-run");
  return <Loaded answer={answer}>{(run) => <Figures run={run} />}</Loaded>;
}
