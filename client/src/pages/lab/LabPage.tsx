import { useEffect, useRef } from "preact/hooks";
import { address, navigate } from "../../address";
import { spotName } from "../../i18n/wording";
import { t } from "../../locales/en/lab";
import { type Answer, useAnswer } from "../../net/useAnswer";
import { LAB_SESSIONS, type Lab, MAX_LAB_HANDS, MAX_LAB_SEED, type SystemName } from "../../protocol/lab";
import { SIDE_SPOTS, type Spot } from "../../protocol/rules";
import { Button } from "../../ui/Button";
import { Copyable } from "../../ui/Copyable";
import { Select } from "../../ui/forms/Form";
import { Shell } from "../../ui/Shell";
import { Failed, Loaded } from "../../ui/States";
import { type Choice, choiceIn, queryOf, routeOf } from "./choice";
import { Method, Results } from "./Results";
import "./LabPage.css";

const SYSTEMS: SystemName[] = [
  "flat",
  "martingale",
  "paroli",
  "dalembert",
  "fibonacci",
  "labouchere",
  "1-3-2-6",
];
const SPOTS: Spot[] = ["banker", "player", "tie", ...SIDE_SPOTS];
const BANKROLLS = [100, 200, 500, 1000, 2000, 5000, 10_000];
const HANDS = [20, 50, 100, 200, 500, MAX_LAB_HANDS];

/** `numbers` lists the usual choices, and the one that a link made, if it is another. */
function numbers(usual: number[], chosen: string): number[] {
  return [...new Set([...usual, Number(chosen)])].filter((number) => number > 0).sort((a, b) => a - b);
}

const systemName = (system: SystemName | "") => t(system || "nothing");
const grouped = (number: number) => number.toLocaleString("en");
const named = (name: Exclude<keyof Choice, "seed">) => ({ name, label: t(name) });

function Chooser({ choice, onChoose }: { choice: Choice; onChoose: (choice: Choice) => void }) {
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    for (const select of form.current?.querySelectorAll("select") ?? []) {
      select.value = choice[select.name as keyof Choice];
      select.selectedIndex = Math.max(0, select.selectedIndex);
    }
  }, [queryOf(choice)]);
  return (
    <form
      ref={form}
      class="panel lab-form"
      onSubmit={(event) => {
        event.preventDefault();
        onChoose(choiceIn(new FormData(event.currentTarget)));
      }}
    >
      <Select {...named("system")} options={SYSTEMS} word={systemName} />
      <Select {...named("against")} options={["", ...SYSTEMS]} word={systemName} />
      <Select {...named("spot")} options={SPOTS} word={spotName} />
      <Select {...named("bankroll")} options={numbers(BANKROLLS, choice.bankroll)} word={grouped} />
      <Select {...named("hands")} options={numbers(HANDS, choice.hands)} word={grouped} />
      <Button type="submit" kind="primary">
        {t("run", { sessions: grouped(LAB_SESSIONS) })}
      </Button>
    </form>
  );
}

function Outcome({ answer, link, onShuffle }: { answer: Answer<Lab>; link: string; onShuffle: () => void }) {
  if (answer.failure?.status === 422) return <Failed message={t("badLink")} />;
  if (answer.failure?.status === 429) return <Failed message={t("tooMany")} retry={answer.reload} />;
  return (
    <Loaded answer={answer}>
      {(lab) => (
        <>
          <Results lab={lab} />
          <div class="lab-share">
            <Copyable label={t("link")} value={link} />
            <Button onClick={onShuffle}>{t("again")}</Button>
          </div>
          <Method lab={lab} />
        </>
      )}
    </Loaded>
  );
}

export default function LabPage() {
  const choice = choiceIn(address.value.searchParams);
  const answer = useAnswer<Lab>(routeOf(choice));
  const heading = useRef<HTMLHeadingElement>(null);
  const wasAsked = useRef(false);
  const show = (chosen: Choice) => {
    wasAsked.current = true;
    navigate(address.value.pathname + queryOf(chosen));
  };
  const shuffled = (chosen: Choice) => ({
    ...chosen,
    seed: String(Math.floor(Math.random() * MAX_LAB_SEED)),
  });
  // On a phone the results are below the form, and a screen reader must hear that they have come.
  useEffect(() => {
    if (!wasAsked.current || !answer.data) return;
    wasAsked.current = false;
    heading.current?.focus({ preventScroll: true });
    heading.current?.scrollIntoView();
  }, [answer.data]);
  return (
    <Shell title={t("title")} wide>
      <p class="lab-intro">{t("intro")}</p>
      <Chooser
        choice={choice}
        onChoose={(chosen) =>
          show(routeOf({ ...chosen, seed: choice.seed }) === routeOf(choice) ? shuffled(chosen) : chosen)
        }
      />
      <section class="lab-results">
        <h2 ref={heading} class="spoken" tabIndex={-1}>
          {t("results")}
        </h2>
        <Outcome
          answer={answer}
          link={new URL(queryOf(choice), location.href).href}
          onShuffle={() => show(shuffled(choice))}
        />
      </section>
    </Shell>
  );
}
