import { Fragment } from "preact";
import { cardCount, total, winnerOf } from "../../fairness/coup";
import type { DrawnRound, DrawnShoe, Report } from "../../fairness/verifier/audit";
import { cardName, resultSentence } from "../../i18n/wording";
import { t } from "../../locales/en/audit";
import { t as game } from "../../locales/en/game";
import { Pip } from "../../ui/cardArt";
import "./ShoeDrawing.css";

interface Props {
  report: Report;
  shoe: DrawnShoe;
  roundAddress?: (id: string) => string;
}

export function ShoeDrawing({ report, shoe, roundAddress }: Props) {
  const { cards, burned, rounds } = shoe;
  // A real shoe's file knows neither the cut card nor the cards that were never dealt.
  const real = shoe.kind === "real";
  const cut = real ? cards.length : cards.length - shoe.rules.cut_card;
  const last = rounds.at(-1);
  const dealt = last ? last.start + cardCount(last) : burned;
  const failed = new Set(report.failures.map(({ round }) => round));
  return (
    <section class="drawing">
      <h2>{t("drawing")}</h2>
      <p class="soft">
        {t(real ? "realDrawingWhy" : shoe.kind === "blind" ? "blindDrawingWhy" : "drawingWhy", {
          count: cards.length,
        })}
      </p>
      {!real && <Edge shoe={shoe} cut={cut} />}
      {burned > 0 && (
        <>
          <h3>{t("burn")}</h3>
          <p class="soft audit-small">{t("burnWhy")}</p>
          <Spread label={t("burn")} cards={cards.slice(0, burned)} />
        </>
      )}
      <ol class="drawing-rounds">
        {rounds.map((round) => (
          <Fragment key={round.number}>
            {round.start >= cut && (
              <li class="drawing-cut">
                <b>{t("cutCard")}</b>
                {t("cutWhy")}
              </li>
            )}
            <li class={`drawing-${winnerOf(round)}`} data-failed={failed.has(round.number) || undefined}>
              <Round
                round={round}
                address={roundAddress?.(round.id)}
                bet={report.witness?.rounds_bet.includes(round.number) ?? false}
                failed={failed.has(round.number)}
              />
            </li>
          </Fragment>
        ))}
      </ol>
      {!real && (
        <>
          <h3>{t("undealt")}</h3>
          <Spread
            label={t("undealt")}
            cards={cards.slice(dealt)}
            cut={shoe.kind === "sealed" ? cut - dealt : -1}
          />
        </>
      )}
    </section>
  );
}

/** `Edge` shows the shoe seen from the side: one edge for each card, tinted by what became of it. */
function Edge({ shoe: { cards, burned, rounds }, cut }: { shoe: DrawnShoe; cut: number }) {
  const tints = cards.map((_, place): string => (place < burned ? "burn" : "undealt"));
  for (const round of rounds) tints.fill(winnerOf(round), round.start, round.start + cardCount(round));
  const edges = (tint: string) =>
    tints.map((each, place) => (each === tint ? `M${place} 4h.8v20h-.8Z` : "")).join("");
  const names = { burn: t("burn"), player: game("player"), banker: game("banker"), tie: game("tie") };
  const legend = Object.entries({ ...names, cut: t("cutCard"), undealt: t("undealt") }).filter(
    ([tint]) => tint !== "burn" || burned > 0,
  );
  return (
    <div class="drawing-edge" aria-hidden="true">
      <svg viewBox={`0 0 ${cards.length} 24`} preserveAspectRatio="none" aria-hidden="true">
        {legend.map(([tint]) => (
          <path key={tint} class={`drawing-${tint}`} d={tint === "cut" ? "" : edges(tint)} />
        ))}
        <rect x={cut - 1} width="1.8" height="24" />
      </svg>
      <p>
        {legend.map(([tint, name]) => (
          <span key={tint} class={tint === "cut" ? "drawing-yellow" : `drawing-${tint}`}>
            {name}
          </span>
        ))}
      </p>
    </div>
  );
}

function named(label: string, cards: readonly string[]): string {
  return t("cardList", { label, cards: cards.map(cardName).join(", ") });
}

/** `cut` is the place among `cards` before which the cut card lies, if it lies among them. */
function Spread({ label, cards, cut = -1 }: { label: string; cards: string[]; cut?: number }) {
  return (
    <div class="drawing-spread" role="img" aria-label={named(label, cards)}>
      {cards.map((card, place) => (
        <Fragment key={`${place}${card}`}>
          {place === cut && <span class="small-card small-card-cut" title={t("cutCard")} />}
          <SmallCard card={card} />
        </Fragment>
      ))}
    </div>
  );
}

function Round({
  round,
  address,
  bet,
  failed,
}: {
  round: DrawnRound;
  address?: string;
  bet: boolean;
  failed: boolean;
}) {
  const { number, player, banker } = round;
  const winner = winnerOf(round);
  const result = resultSentence({ winner, player_total: total(player), banker_total: total(banker) });
  const spoken = [
    t("roundLabel", { number, result }),
    named(game("player"), player),
    named(game("banker"), banker),
  ];
  const tag = failed ? t("roundFailed") : bet ? t("roundBet") : "";
  const Tile = address ? "a" : "div";
  return (
    <Tile class="drawing-round" href={address}>
      <span class="spoken">{[...spoken, tag].join(" ")}</span>
      <span class="drawing-head" aria-hidden="true">
        <span>
          {number} {tag && <i>{tag}</i>}
        </span>
        <b>
          {game(winner)} {[total(player), total(banker)].sort().reverse().join("–")}
        </b>
      </span>
      {(["player", "banker"] as const).map((hand) => (
        <span key={hand} class={`drawing-hand drawing-${hand}`} data-won={hand === winner || undefined}>
          {round[hand].map((card, place) => (
            <SmallCard key={`${place}${card}`} card={card} />
          ))}
        </span>
      ))}
    </Tile>
  );
}

/** A full card's pips cannot be read at this size. */
function SmallCard({ card: [rank = "", suit = ""] }: { card: string }) {
  return (
    <svg
      class={"HD".includes(suit) ? "small-card small-card-red" : "small-card"}
      viewBox="0 0 24 34"
      aria-hidden="true"
    >
      <text x="12" y="14.5" text-anchor="middle">
        {rank.replace("T", "10")}
      </text>
      <Pip suit={suit} x={12} y={25.5} size={11} />
    </svg>
  );
}
