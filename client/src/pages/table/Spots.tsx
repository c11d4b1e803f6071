import { useEffect, useRef } from "preact/hooks";
import { chips, signedChips } from "../../i18n/format";
import { spotName } from "../../i18n/wording";
import { t as company } from "../../locales/en/company";
import { t } from "../../locales/en/table";
import type { PayLine, SpotSheet } from "../../protocol/learn";
import { SIDE_SPOTS, type Spot } from "../../protocol/rules";
import { netOf } from "../../state/stakes";
import { ChipStack } from "../../ui/Chip";
import { Icon } from "../../ui/Icon";
import { type AtTable, payoutOn, resultOn } from "./seat";
import "./Spots.css";
import "./SideBets.css";
import "./Stake.css";

const ON_THE_FELT = ["player", "tie", "banker"] as const;
/** This order keeps Player's bets on each row's left and Banker's on its right. Any other bet comes last. */
const SIDE_ORDER: Spot[] = [
  "player_pair",
  "either_pair",
  "perfect_pair",
  "lucky_6",
  "banker_pair",
  "player_bonus",
  "panda_8",
  "dragon_7",
  "banker_bonus",
  ...SIDE_SPOTS,
];
const SIDE_BETS_IN_A_ROW = 5;

/** `kept` returns what is kept of each chip won, so that a 5% commission reads as 0.95. */
const kept = ({ wins, commission_bp }: PayLine) => (wins * (10_000 - commission_bp)) / 10_000;

const mainPays = ([usual]: PayLine[]) => (usual ? `${kept(usual)}:${usual.to}` : "");

/** `exception` returns how a variant's Banker bet differs from even money. */
function exception(lines: PayLine[]): string {
  const six = lines.find((line) => line.case === "six");
  if (six) return t("halfOnSix", { odds: `${six.wins}:${six.to}` });
  return lines.some((line) => line.case === "three_card_seven") ? t("pushOnSeven") : "";
}

function sidePays(lines: PayLine[]): string {
  const odds = lines.map(({ wins, to }) => wins / to).filter(Boolean);
  return `${[...new Set([Math.min(...odds), Math.max(...odds)])].join("–")}:1`;
}

type Props = AtTable & { sheets: readonly SpotSheet[] };

function SpotButton({ seat, table, sheets, spot, side }: Props & { spot: Spot; side?: boolean }) {
  const { betting } = seat;
  const sheet = sheets.find((one) => one.spot === spot);
  const settled = payoutOn(table)?.bets.find((bet) => bet.spot === spot);
  const stake = settled?.stake ?? betting.onFelt.value[spot] ?? 0;
  const pending = !settled && betting.isPending(spot);
  const leaving = stake > (betting.stakes.value[spot] ?? 0);
  const net = settled ? netOf([settled]) : 0;
  const crowd = table.crowd.round === table.round ? table.crowd.spots[spot] : undefined;
  const onMainSpots = ON_THE_FELT.reduce((sum, main) => sum + (table.crowd.spots[main]?.stake ?? 0), 0) || 1;
  const note = sheet && !side && exception(sheet.pays);
  const outcome = net > 0 ? "won" : net < 0 ? "lost" : "pushed";
  const placed = pending ? "pending" : "accepted";
  const press = () => {
    if (table.you) betting.place(spot, seat.chip.value);
    else document.querySelector<HTMLElement>(".name-form input")?.focus();
  };
  return (
    <button
      type="button"
      class={side ? "spot spot-side" : "spot spot-main"}
      data-spot={spot}
      data-bet={settled ? outcome : stake ? placed : undefined}
      data-winner={resultOn(table)?.winner === spot || net > 0 || undefined}
      aria-disabled={!betting.open.value}
      onClick={press}
    >
      {side && <span class="spoken">{t("sideBet")} </span>}
      <span class="spot-name">{spotName(spot)}</span>
      {sheet && (
        <span class="spot-terms">
          <span class="spoken">, {t("pays")} </span>
          <span class="spot-pays">{side ? sidePays(sheet.pays) : mainPays(sheet.pays)}</span>
          {note && (
            <span class="spot-note">
              <span class="spoken">, </span>
              {note}
            </span>
          )}
        </span>
      )}
      <span class="spot-stake">
        {stake > 0 && (
          <>
            <ChipStack stake={stake} />
            {net > 0 && <ChipStack stake={net} />}
            <span class="spoken">
              , {t("yourStake", { stake: chips(stake) })}{" "}
              {pending && t(leaving ? "pendingReturn" : "pending")}
            </span>
          </>
        )}
        {net > 0 && <span class="spot-won">{signedChips(net)}</span>}
      </span>
      {!!crowd?.players && (
        <span class="spot-crowd">
          <span class="spoken">, {t("crowdOn", { stake: chips(crowd.stake), count: crowd.players })}</span>
          <span aria-hidden="true">
            <Icon name="people" />
            {crowd.players}
            <Icon name="chips" />
            {chips(crowd.stake)}
          </span>
          {!side && table.crowd.seated > 1 && (
            <i class="spot-share" style={{ "--share": crowd.stake / onMainSpots }} />
          )}
        </span>
      )}
    </button>
  );
}

export function Spots(props: Props) {
  const { table, seat } = props;
  const sides = [...table.rules.side_bets].sort((a, b) => SIDE_ORDER.indexOf(a) - SIDE_ORDER.indexOf(b));
  const half = sides.length > SIDE_BETS_IN_A_ROW ? Math.ceil(sides.length / 2) : sides.length;
  const rows = [sides.slice(0, half), sides.slice(half)].filter((row) => row.length);
  const felt = useRef<HTMLElement>(null);
  const player = table.you?.player.id;
  const before = useRef(player);
  useEffect(() => {
    // The name field had the focus, and has just gone.
    if (player && !before.current) felt.current?.focus({ preventScroll: true });
    before.current = player;
  }, [player]);
  return (
    <section
      ref={felt}
      class="spots"
      tabIndex={-1}
      aria-label={t("bets")}
      data-sides={sides.length > 0 || undefined}
      data-open={table.phase === "betting" || undefined}
    >
      <div class="spots-main">
        {ON_THE_FELT.map((spot) => (
          <SpotButton key={spot} {...props} spot={spot} />
        ))}
      </div>
      {rows.map((row) => (
        <div key={row[0]} class="spots-side">
          {row.map((spot) => (
            <SpotButton key={spot} {...props} spot={spot} side />
          ))}
        </div>
      ))}
      <button type="button" class="spots-legend" onClick={() => seat.show("pays")}>
        {sides.length ? t("sideBets", { max: chips(table.max_side_bet) }) : company("houseEdges")}
      </button>
    </section>
  );
}
