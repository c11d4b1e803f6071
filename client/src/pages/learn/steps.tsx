import { callSentence, cardName, resultSentence } from "../../i18n/wording";
import { t as chartText } from "../../locales/en/chart";
import { t as game } from "../../locales/en/game";
import { t } from "../../locales/en/learn";
import type { Lesson, ShownHand } from "../../protocol/learn";
import type { Hand } from "../../protocol/rules";
import { Card } from "../../ui/Card";
import { BankerChart, cellLink, TotalStrip } from "./Charts";
import { LongRunStep } from "./LongRun";
import { PayStep } from "./PayStep";
import { OPENING_CARDS, Scene, useDealing } from "./Scene";
import { drawsAndStands, span } from "./wording";

type Props = { lesson: Lesson };

const callOf = (hand: ShownHand, side: Hand) => hand.calls.find((call) => call.hand === side);

/** `commentary` returns the latest card or rulings, then the result once there is one. */
function commentary(hand: ShownHand, dealt: number): string[] {
  const latest = hand.cards[dealt - 1];
  if (!latest) return [t("dealing")];
  const calls = latest.reason ? [latest.reason] : latest.calls;
  const lines = calls.length ? calls.map(callSentence) : [cardSentence(hand, dealt)];
  return dealt === hand.cards.length ? [...lines, resultSentence(hand)] : lines;
}

function cardSentence(hand: ShownHand, dealt: number): string {
  const latest = hand.cards[dealt - 1];
  return latest ? t("dealtTo", { card: cardName(latest.card), hand: game(latest.hand) }) : t("dealing");
}

function DealStep({ lesson }: Props) {
  const { story } = lesson;
  const dealt = useDealing(0, OPENING_CARDS);
  return (
    <Scene lesson={lesson} hand={story} dealt={dealt} says={[cardSentence(story, dealt)]}>
      <p>{t("dealText")}</p>
      <p>{t("dealMore")}</p>
      <ol class="learn-order">
        {story.cards.slice(0, OPENING_CARDS).map(({ index, hand }) => (
          <li key={index} class={index < dealt ? `fill-${hand}` : undefined}>
            {game(hand)}
          </li>
        ))}
      </ol>
    </Scene>
  );
}

function CountStep({ lesson }: Props) {
  const { story, chart } = lesson;
  const sums = (["player", "banker"] as const).map((hand) => {
    const held = story.cards.slice(0, OPENING_CARDS).filter((dealt) => dealt.hand === hand);
    const values = held.map(({ card }) => chart.values[card.charAt(0)] ?? 0);
    const added = values.reduce((sum, value) => sum + value);
    const total = held.at(-1)?.total ?? added;
    const sum = `${values.join(" + ")} = ${added}`;
    return t(added === total ? "sum" : "sumOverTen", { hand: game(hand), sum, total });
  });
  const ranks = Object.entries(chart.values).sort(([, one], [, other]) => (one || 10) - (other || 10));
  return (
    <Scene lesson={lesson} hand={story} dealt={OPENING_CARDS} says={sums}>
      <p>{t("countText")}</p>
      <ul class="learn-values" aria-label={t("values")}>
        {ranks.map(([rank, value]) => (
          <li key={rank}>
            <Card card={rank + (value ? "S" : "H")} />
            <b>{value}</b>
          </li>
        ))}
      </ul>
    </Scene>
  );
}

function NaturalStep({ lesson }: Props) {
  const { natural, chart } = lesson;
  const dealt = useDealing(0, natural.cards.length);
  const lit = dealt === natural.cards.length ? natural.calls[0]?.total : undefined;
  return (
    <Scene lesson={lesson} hand={natural} dealt={dealt} says={commentary(natural, dealt)}>
      <p>{t("naturalText", { naturals: span(chart.naturals) })}</p>
      <TotalStrip chart={chart} caption={chartText("eitherTotal")} lit={lit} />
    </Scene>
  );
}

function PlayerStep({ lesson }: Props) {
  const { story, chart } = lesson;
  const dealt = useDealing(OPENING_CARDS, OPENING_CARDS + 1);
  const says = [...commentary(story, OPENING_CARDS), dealt > OPENING_CARDS ? cardSentence(story, dealt) : ""];
  const lit = callOf(story, "player")?.total;
  return (
    <Scene lesson={lesson} hand={story} dealt={dealt} says={says}>
      <p>{t("playerText", drawsAndStands(chart.player_draws))}</p>
      <TotalStrip chart={chart} caption={chartText("playerTotal")} draws={chart.player_draws} lit={lit} />
    </Scene>
  );
}

function StoodStep({ lesson }: Props) {
  const { player_stands: hand, chart } = lesson;
  const dealt = useDealing(0, hand.cards.length);
  const draws = chart.banker.map((row) => row.player_stood);
  const lit = dealt >= OPENING_CARDS ? callOf(hand, "banker")?.total : undefined;
  return (
    <Scene lesson={lesson} hand={hand} dealt={dealt} says={commentary(hand, dealt)}>
      <p>{t("stoodText", drawsAndStands(draws))}</p>
      <TotalStrip chart={chart} caption={chartText("bankerAfterStand")} draws={draws} lit={lit} />
    </Scene>
  );
}

function ChartStep({ lesson }: Props) {
  const { story, chart } = lesson;
  const dealt = useDealing(OPENING_CARDS + 1, story.cards.length);
  const call = callOf(story, "banker");
  if (!call) return null;
  const lit = { total: call.total, third: call.player_third };
  const says = [callSentence(call), dealt === story.cards.length ? resultSentence(story) : ""];
  return (
    <Scene lesson={lesson} hand={story} dealt={dealt} says={says}>
      <BankerChart chart={chart} lit={lit} />
      <p>
        {t("chartText")} <a href={cellLink(lit)}>{chartText("toChart")}</a>
      </p>
    </Scene>
  );
}

/** `seconds` is how long autoplay stays. Autoplay ends on the last step. */
export const STEPS = [
  { name: "deal", View: DealStep, seconds: 12 },
  { name: "count", View: CountStep, seconds: 12 },
  { name: "natural", View: NaturalStep, seconds: 11 },
  { name: "player", View: PlayerStep, seconds: 11 },
  { name: "stood", View: StoodStep, seconds: 12 },
  { name: "chart", View: ChartStep, seconds: 16 },
  { name: "pay", View: PayStep, seconds: 26 },
  { name: "run", View: LongRunStep, seconds: 0 },
] as const;
