import { useEffect } from "preact/hooks";
import type { PageProps } from "../../address";
import { withKey } from "../../address";
import { chips, percent } from "../../i18n/format";
import { spotName, tableName, variantName } from "../../i18n/wording";
import { t as chartText } from "../../locales/en/chart";
import { t as game } from "../../locales/en/game";
import { t as real } from "../../locales/en/realCards";
import { t } from "../../locales/en/sheet";
import { useAnswer } from "../../net/useAnswer";
import type { Chances, Sheet } from "../../protocol/learn";
import { MAIN_SPOTS } from "../../protocol/rules";
import { Button } from "../../ui/Button";
import { Shell } from "../../ui/Shell";
import { Loaded } from "../../ui/States";
import { BankerChart } from "./Charts";
import { drawsAndStands, paySentence, span } from "./wording";
import "./SheetPage.css";

const REFRESH_MS = 5000;

function Facts({ sheet: { rules, min_bet, max_bet, max_side_bet } }: { sheet: Sheet }) {
  const upTo = (max: number) => t("range", { min: chips(min_bet), max: chips(max) });
  const facts = [
    [t("variant"), variantName(rules.variant)],
    [t("decks"), rules.decks],
    [t("limits"), upTo(max_bet)],
    ...(rules.side_bets.length ? [[t("sideLimits"), upTo(max_side_bet)]] : []),
    rules.shoe === "real"
      ? [t("dealing"), real("byPerson")]
      : [t("cutCard"), t("cards", { count: rules.cut_card })],
  ];
  return (
    <dl class="sheet-facts">
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function Bets({ sheet: { spots, unseen } }: { sheet: Sheet }) {
  return (
    <section class="sheet-bets">
      <h2>{t("bets")}</h2>
      <table>
        <thead>
          <tr>
            <th scope="col">{t("winsWhen")}</th>
            <th scope="col">{t("pays")}</th>
            <th scope="col">{t("edge")}</th>
            {unseen && <th scope="col">{t("edgeNow")}</th>}
          </tr>
        </thead>
        <tbody>
          {spots.map(({ spot, pays, house_edge }) => (
            <tr key={spot}>
              <th scope="row">
                <b>{spotName(spot)}</b> <span class="soft">{t(`when_${spot}`)}</span>
              </th>
              <td>
                <ul>
                  {pays.map(paySentence).map((line) => (
                    <li key={line}>{line}</li>
                  ))}
                </ul>
              </td>
              <td class="number">{percent(house_edge)}</td>
              {unseen && <td class="number">{percent(unseen.house_edge[spot] ?? 0)}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="sheet-note soft">
        {t("edgeIs")} {unseen && t("edgeNowIs")}
      </p>
    </section>
  );
}

function Odds({ sheet: { rules, chances, unseen } }: { sheet: Sheet }) {
  const row = (name: string, of: Chances) => (
    <tr>
      <th scope="row">{name}</th>
      {MAIN_SPOTS.map((winner) => (
        <td key={winner} class="number">
          {percent(of[winner])}
        </td>
      ))}
    </tr>
  );
  return (
    <section class="sheet-odds">
      <h2>{t("odds")}</h2>
      <table>
        <thead>
          <tr>
            <th scope="col">{t("from")}</th>
            {MAIN_SPOTS.map((winner) => (
              <th key={winner} scope="col" class="number">
                {game(winner)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {row(t("fresh"), chances)}
          {unseen && row(t("unseen", { count: unseen.cards }), unseen.chances)}
        </tbody>
      </table>
      <p class="sheet-note soft">
        {rules.shoe === "real" ? real("burnUnknown") : !unseen && t("betweenShoes")} {t("playMoney")}
      </p>
    </section>
  );
}

function Round({ sheet: { chart } }: { sheet: Sheet }) {
  return (
    <section class="sheet-round">
      <h2>{t("round")}</h2>
      <ol>
        <li>{t("roundDeal")}</li>
        <li>{t("roundCount", { ace: chart.values.A ?? "", picture: chart.values.K ?? "" })}</li>
        <li>{chartText("naturalFirst", { naturals: span(chart.naturals) })}</li>
        <li>{t("roundPlayer", drawsAndStands(chart.player_draws))}</li>
      </ol>
    </section>
  );
}

export default function SheetPage({ params }: PageProps<"id">) {
  const id = encodeURIComponent(params.id);
  const answer = useAnswer<Sheet>(`/api/tables/${id}/sheet`);
  const { data, failure, reload } = answer;

  // The wait is counted from each answer, so that a slow one is never overtaken and thrown away.
  useEffect(() => {
    if (!data) return;
    const timer = setTimeout(reload, REFRESH_MS);
    return () => clearTimeout(timer);
  }, [data, failure, reload]);

  return (
    <Shell title={data ? t("titleOf", { name: tableName(data.name) }) : t("title")} wide>
      <Loaded answer={answer}>
        {(sheet) => (
          <div class="sheet">
            <Facts sheet={sheet} />
            <div class="sheet-actions">
              <a class="button button-primary" href={withKey(`/tables/${id}`)}>
                {t("toTable")}
              </a>
              <Button onClick={() => print()}>{t("print")}</Button>
              <a href="/learn">{chartText("toLesson")}</a>
              {failure && (
                <p class="bad" role="alert">
                  {t("stale")}
                </p>
              )}
            </div>
            <Bets sheet={sheet} />
            <Round sheet={sheet} />
            <section class="sheet-chart">
              <h2>{chartText("bankerChart")}</h2>
              <BankerChart chart={sheet.chart} />
            </section>
            <Odds sheet={sheet} />
          </div>
        )}
      </Loaded>
    </Shell>
  );
}
