import type { ComponentChildren } from "preact";
import { t } from "../locales/en/podium";
import type { Person, Standing } from "../protocol/parts";
import { Avatar } from "./Avatar";
import type { Placed } from "./Leaderboard";
import { PersonName } from "./PersonName";
import { placed } from "./Ranking";
import "./Podium.css";

const PLACES = 3;
/** More names than this on one step are counted, and not listed. */
const NAMES_A_STEP = 24;
const FACES_A_STEP = 4;
const CONFETTI = Array.from({ length: 36 }, (_, piece) => piece);

/** `onPodium` returns everyone in first, second or third place, however many share one. */
export const onPodium = (rows: readonly Placed[]) => rows.filter(({ rank }) => rank <= PLACES);

/** Those who share a place share its step, and their names shrink to fit above it. */
function Step({ sharing, company }: { sharing: Placed[]; company: Person[] }) {
  const { rank, figure, note } = sharing[0] as Placed;
  const named = sharing.slice(0, NAMES_A_STEP);
  return (
    <li data-place={rank}>
      {rank === 1 && (
        <svg class="podium-crown" viewBox="0 0 40 24" aria-hidden="true">
          <path d="M5 23 1 5l11 8 8-12 8 12 11-8-4 18z" />
        </svg>
      )}
      <span class="podium-faces" style={{ fontSize: `${1 / Math.sqrt(sharing.length)}em` }}>
        {sharing.length <= FACES_A_STEP &&
          sharing.map(({ player }) => <Avatar key={player.id} person={player} />)}
      </span>
      <span class="podium-names" style={{ fontSize: `${Math.min(1, 1.1 / named.length ** 0.4)}em` }}>
        {named.map(({ player }) => (
          <PersonName key={player.id} person={player} company={company} />
        ))}
      </span>
      {sharing.length > named.length && (
        <span class="podium-more">{t("more", { count: sharing.length - named.length })}</span>
      )}
      <span class="podium-figure">{figure}</span>
      <span class="podium-step">
        <b>{rank}</b> {sharing.length > 1 ? t("tied", { count: sharing.length }) : note}
      </span>
    </li>
  );
}

interface Props {
  rows: readonly Placed[];
  /** `small` fits a phone. Otherwise the podium is sized by the big screen's em. */
  small?: boolean;
  /** `children` are shown above the steps. */
  children?: ComponentChildren;
}

/** `Podium` shows the best three places. Third place rises first, and first place last. */
export function Podium({ rows, small, children }: Props) {
  const ranks = [...new Set(onPodium(rows).map(({ rank }) => rank))];
  const company = rows.map(({ player }) => player);
  return (
    <section class={small ? "podium podium-small" : "podium"}>
      {children}
      <ol>
        {ranks.map((rank) => (
          <Step key={rank} sharing={rows.filter((row) => row.rank === rank)} company={company} />
        ))}
      </ol>
      {rows.length > 0 && (
        <div class="podium-confetti" aria-hidden="true">
          {CONFETTI.map((piece) => (
            <i
              key={piece}
              style={{ "--across": piece / CONFETTI.length, "--wait": ((piece * 17) % 23) / 23 }}
            />
          ))}
        </div>
      )}
    </section>
  );
}

/** `EveningPodium` shows the end of an evening. A small one leaves the heading to its dialog. */
export function EveningPodium({ standings, small }: { standings: readonly Standing[]; small?: boolean }) {
  const rows = placed(standings).map((row, at) => ({
    ...row,
    note: t("rounds", { count: standings[at]?.rounds ?? 0 }),
  }));
  return (
    <Podium rows={rows} small={small}>
      {!small && <h2>{t(rows.length ? "evening" : "thanks")}</h2>}
      {rows.length === 0 && <p>{t("noPodium")}</p>}
    </Podium>
  );
}

/** `OwnPlace` tells a player where they finished. */
export function OwnPlace({ rank, of, children }: { rank: number; of: number; children: ComponentChildren }) {
  return (
    <p class="own-place" role="status">
      <b data-place={rank}>{rank}</b>
      <span>
        <strong>{t(rank === 1 ? "youWon" : "yourPlace", { rank, of })}</strong> {children}
      </span>
    </p>
  );
}
