import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { address, navigate } from "../../address";
import { t as common } from "../../locales/en/common";
import { t } from "../../locales/en/learn";
import { useAnswer } from "../../net/useAnswer";
import type { Lesson } from "../../protocol/learn";
import { Button } from "../../ui/Button";
import { Shell } from "../../ui/Shell";
import { Loaded, NotFound } from "../../ui/States";
import { STEPS } from "./steps";
import { useKeys } from "./useKeys";
import "./felt.css";
import "./LearnPage.css";
import "./steps.css";

// Each step is a page of its own, so what they share lives outside the component.
const autoplay = signal(false);
let lesson: Lesson | undefined;
let arriving = true;

function stepAt(path: string): number | undefined {
  const [, digits = "1"] = /^\/learn(?:\/([1-9]))?\/?$/.exec(path) ?? [undefined, "0"];
  return STEPS[Number(digits) - 1] && Number(digits);
}

function goTo(number: number, options?: { replace: boolean }): void {
  if (!STEPS[number - 1]) return;
  navigate(`/learn/${number}`, options);
  scrollTo(0, 0);
}

function Explainer({ number, step }: { number: number; step: (typeof STEPS)[number] }) {
  const answer = useAnswer<Lesson>(lesson ? null : "/api/learn");
  lesson ??= answer.data;
  const heading = useRef<HTMLHeadingElement>(null);
  const last = number === STEPS.length;
  const playing = autoplay.value && !last && lesson !== undefined;

  const toggleAutoplay = () => {
    autoplay.value = last || !autoplay.value;
    if (last) goTo(1);
  };
  useKeys({ ArrowLeft: () => goTo(number - 1), ArrowRight: () => goTo(number + 1), " ": toggleAutoplay });

  useLayoutEffect(() => {
    if (!arriving) heading.current?.focus({ preventScroll: true });
    if (last) autoplay.value = false;
    return () => {
      arriving = stepAt(address.peek().pathname) === undefined;
      if (arriving) autoplay.value = false;
    };
  }, [last]);

  // A plain effect ends only after the next paint, so its timer could still fire after a pause.
  useLayoutEffect(() => {
    if (!playing) return;
    const timer = setTimeout(() => goTo(number + 1, { replace: true }), step.seconds * 1000);
    return () => clearTimeout(timer);
  }, [playing, number, step]);

  return (
    <Shell title={`${t(`${step.name}Title`)} · ${t("title")}`} heading={false} wide>
      <div class="learn" data-step={step.name}>
        <header class="learn-head">
          <nav aria-label={t("steps")}>
            {STEPS.map(({ name }, place) => {
              const label = t("step", { number: place + 1, title: t(`${name}Title`) });
              const here = place + 1 === number;
              return (
                <a
                  key={name}
                  href={`/learn/${place + 1}`}
                  title={label}
                  aria-label={label}
                  aria-current={here ? "step" : undefined}
                >
                  {place + 1}
                  {here && playing && <i style={{ animationDuration: `${step.seconds}s` }} />}
                </a>
              );
            })}
          </nav>
          <h1 ref={heading} tabIndex={-1}>
            {t(`${step.name}Title`)}
          </h1>
        </header>
        <div class="learn-body">
          <Loaded answer={{ ...answer, data: lesson }}>{(loaded) => <step.View lesson={loaded} />}</Loaded>
        </div>
        <div class="learn-controls">
          <Button disabled={number === 1} onClick={() => goTo(number - 1)}>
            {t("back")}
          </Button>
          <Button aria-pressed={playing} onClick={toggleAutoplay}>
            <span class={playing ? "learn-pause" : "learn-play"} />
            {t("autoplay")}
          </Button>
          <p class="learn-keys soft">{t("keys")}</p>
          {last ? (
            <a class="button button-primary" href="/">
              {t("play")}
            </a>
          ) : (
            <Button kind="primary" onClick={() => goTo(number + 1)}>
              {t("next")}
            </Button>
          )}
        </div>
      </div>
    </Shell>
  );
}

export default function LearnPage() {
  const number = stepAt(address.value.pathname) ?? 0;
  const step = STEPS[number - 1];
  if (step) return <Explainer number={number} step={step} />;
  return (
    <Shell title={common("notFound")}>
      <NotFound />
    </Shell>
  );
}
