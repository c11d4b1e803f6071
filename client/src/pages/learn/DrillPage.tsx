import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { navigate, query } from "../../address";
import { t as chartText } from "../../locales/en/chart";
import { t } from "../../locales/en/drill";
import { useAnswer } from "../../net/useAnswer";
import type { Chart, Drill } from "../../protocol/learn";
import type { Call } from "../../protocol/rules";
import { remembered } from "../../remembered";
import { Button } from "../../ui/Button";
import { Hands } from "../../ui/Hands";
import { Payout } from "../../ui/Payout";
import { Shell } from "../../ui/Shell";
import { Loaded } from "../../ui/States";
import { BankerChart, TotalStrip } from "./Charts";
import { DrillClock, useTimeLeft } from "./DrillClock";
import { bestScores, MODES, type Mode, pointsOf, progress, RUN_SECONDS, unanswered } from "./drillProgress";
import { questionsOf } from "./questions";
import { useKeys } from "./useKeys";
import "./felt.css";
import "./DrillPage.css";

const showTotals = remembered("drillTotals", false);

function CallOnChart({ chart, call }: { chart: Chart; call: Call }) {
  if (call.action === "natural") {
    return <TotalStrip chart={chart} caption={chartText("eitherTotal")} lit={call.total} />;
  }
  if (call.hand === "player") {
    const caption = chartText("playerTotal");
    return <TotalStrip chart={chart} caption={caption} draws={chart.player_draws} lit={call.total} />;
  }
  return <BankerChart chart={chart} lit={{ total: call.total, third: call.player_third }} />;
}

function pathOf(mode: Mode, seed?: string): string {
  const search = new URLSearchParams({ ...(seed && { seed }), ...(mode !== "shoe" && { mode }) }).toString();
  return search ? `/drill?${search}` : "/drill";
}

function start(mode: Mode, timed = false): void {
  const run = { until: Date.now() + RUN_SECONDS * 1000, best: bestScores.value[mode] ?? 0 };
  progress.value = { ...unanswered(), mode, ...(timed && { run }) };
  if (query("seed")) navigate(pathOf(mode));
}

function Modes({ mode }: { mode: Mode }) {
  return (
    <nav class="drill-modes" aria-label={t("modes")}>
      {MODES.map((one) => (
        <a key={one} class="button" href={pathOf(one)} aria-current={one === mode ? "page" : undefined}>
          {t(`mode_${one}`)}
        </a>
      ))}
    </nav>
  );
}

function Shoe({ drill }: { drill: Drill }) {
  const { seed, mode } = drill;
  const isOurs = progress.value.seed === seed && (progress.value.mode ?? "shoe") === mode;
  const { marks, at, run } = isOurs ? progress.value : unanswered(seed);
  const seconds = useTimeLeft(run?.until);
  const newShoe = () => start(mode);
  const desk = useRef<HTMLDivElement>(null);
  const deal = seconds === 0 ? undefined : drill.deals[at.deal];
  const questions = deal ? questionsOf(deal, mode) : [];
  const question = questions[at.question];
  const lastQuestion = at.question === questions.length - 1;

  const next = lastQuestion
    ? { deal: at.deal + 1, question: 0, held: false }
    : { ...at, question: at.question + 1, held: false };
  const goOn = () => {
    progress.value = { seed, mode, run, marks, at: next };
  };
  const answer = (right: boolean) => {
    progress.value = {
      seed,
      mode,
      run,
      marks: [...marks, right],
      at: right && (run || !lastQuestion) ? next : { ...at, held: true },
    };
  };
  const choices = at.held ? [] : (question?.choices ?? []);
  useKeys(Object.fromEntries(choices.map(({ right }, place) => [place + 1, () => answer(right)])));

  // The pressed button is gone by now, so the focus goes to what took its place.
  useLayoutEffect(() => {
    if (marks.length) desk.current?.querySelector<HTMLElement>("h2, .button-primary")?.focus();
  }, [at, marks.length]);

  const [points, best] = [pointsOf(marks), bestScores.value[mode] ?? 0];
  useEffect(() => {
    if (run && !deal && points > best) bestScores.value = { ...bestScores.value, [mode]: points };
  }, [run, deal, points, best, mode]);

  const score = t("score", { right: marks.filter(Boolean).length, asked: marks.length });
  if (!deal || !question) {
    return (
      <div class="state" ref={desk} data-once>
        <p>{t(seconds === 0 ? "timeUp" : mode === "shoe" ? "finished" : "finishedSet")}</p>
        <h2 tabIndex={-1}>{run ? t("points", { count: points }) : score}</h2>
        {run && (
          <>
            <p class={points > run.best ? "good" : "soft"}>
              {points > run.best ? t("newBest") : t("best", { count: best })} · {score}
            </p>
            <Button kind="primary" onClick={() => start(mode, true)}>
              {t("runAgain")}
            </Button>
          </>
        )}
        <Button kind={run ? "quiet" : "primary"} onClick={newShoe}>
          {t(run ? "untimed" : "newShoe")}
        </Button>
      </div>
    );
  }

  const wasRight = marks.at(-1);
  const answered = at.held ? question : wasRight ? questions[at.question - 1] : undefined;
  const decided = question.kind === "payout" || (question.kind === "winner" && at.held);
  const streak = marks.length - 1 - marks.lastIndexOf(false);
  return (
    <div class="drill" data-mistake={(at.held && !wasRight) || undefined}>
      <p class="drill-score soft">
        {seconds === null ? (
          <span>{t("progress", { number: deal.number, deals: drill.deals.length })}</span>
        ) : (
          <DrillClock seconds={seconds} />
        )}
        {streak > 2 && <span class="good">{t("streak", { count: streak })}</span>}
        {marks.length > 0 && <span>{run ? t("points", { count: points }) : score}</span>}
      </p>
      <div class={showTotals.value || decided || at.held ? "felt" : "felt drill-blind"}>
        <Hands
          key={deal.number}
          cards={deal.cards.slice(0, question.dealt)}
          winner={decided ? deal.winner : null}
        />
      </div>
      <div class="drill-desk" ref={desk} data-once>
        <p class="drill-verdict" role="status">
          {answered && (
            <>
              <b class={wasRight ? "good" : "bad"}>{t(wasRight ? "right" : "wrong")}</b> {answered.why}
            </>
          )}
          {!marks.length && t(run ? "introTimed" : mode === "shoe" ? "intro" : `intro_${mode}`)}
        </p>
        {at.held ? (
          <>
            {question.call && <CallOnChart chart={drill.chart} call={question.call} />}
            {question.kind === "payout" && <Payout bets={[deal.bet]} />}
            <Button kind="primary" onClick={goOn}>
              {t(lastQuestion ? "nextDeal" : "goOn")}
            </Button>
          </>
        ) : (
          <>
            <h2 tabIndex={-1}>{question.prompt}</h2>
            <div class="drill-choices" key={marks.length}>
              {choices.map((choice, place) => (
                <Button key={choice.label} class={choice.class} onClick={() => answer(choice.right)}>
                  <span class="drill-key" aria-hidden="true">
                    {place + 1}
                  </span>
                  {choice.label}
                </Button>
              ))}
            </div>
          </>
        )}
      </div>
      <Modes mode={mode} />
      <p class="drill-more">
        <label>
          <input
            type="checkbox"
            checked={showTotals.value}
            onChange={(event) => {
              showTotals.value = event.currentTarget.checked;
            }}
          />
          {t("showTotals")}
        </label>
        {!run && (
          <Button onClick={() => start(mode, true)}>
            {t("timedRun", { seconds: RUN_SECONDS })}
            {best > 0 && ` · ${t("best", { count: best })}`}
          </Button>
        )}
        <a href={pathOf(mode, seed)}>{t("link")}</a>
        <a href="/learn/chart">{chartText("toChart")}</a>
        {(run || marks.length > 0) && (
          <Button kind="quiet" onClick={newShoe}>
            {t(run ? "untimed" : "newShoe")}
          </Button>
        )}
      </p>
    </div>
  );
}

export default function DrillPage() {
  const seed = query("seed") || progress.value.seed;
  const mode = MODES.find((one) => one === query("mode")) ?? "shoe";
  const answer = useAnswer<Drill>(`/api${pathOf(mode, seed)}`);
  return (
    <Shell title={t("title")}>
      <Loaded answer={answer}>{(drill) => <Shoe key={drill.seed + drill.mode} drill={drill} />}</Loaded>
    </Shell>
  );
}
