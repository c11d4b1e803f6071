import { t } from "../../locales/en/screen";
import type { Standing } from "../../protocol/parts";
import { Net } from "../../ui/Payout";
import { PersonName } from "../../ui/PersonName";
import { onPodium, placeOf } from "../../ui/Ranking";
import "./Podium.css";

/** More names than this on one step are counted, and not listed. */
const NAMES_A_STEP = 24;
const CONFETTI = Array.from({ length: 36 }, (_, piece) => piece);

/** Those who share a place share its step, and their names shrink to fit above it. */
function Step({ sharing, standings }: { sharing: Standing[]; standings: readonly Standing[] }) {
  const first = sharing[0] as Standing;
  const place = placeOf(first, standings);
  const company = standings.map(({ player }) => player);
  const named = sharing.slice(0, NAMES_A_STEP);
  return (
    <li data-place={place}>
      <span class="podium-names" style={{ fontSize: `${Math.min(1, 1.5 / Math.sqrt(named.length))}em` }}>
        {named.map(({ player }) => (
          <PersonName key={player.id} person={player} company={company} />
        ))}
      </span>
      {sharing.length > named.length && (
        <span class="podium-more">{t("more", { count: sharing.length - named.length })}</span>
      )}
      <Net amount={first.net} />
      <span class="podium-step">
        <b>{place}</b>{" "}
        {sharing.length > 1 ? t("tied", { count: sharing.length }) : t("rounds", { count: first.rounds })}
      </span>
    </li>
  );
}

/** `Podium` shows the end of the evening. Third place rises first, and first place last. */
export function Podium({ standings }: { standings: readonly Standing[] }) {
  const winners = onPodium(standings);
  const steps = [...new Set(winners.map(({ net }) => net))].map((net) =>
    winners.filter((one) => one.net === net),
  );
  return (
    <section class="podium">
      <h2>{t(standings.length ? "podium" : "thanks")}</h2>
      {standings.length === 0 && <p>{t("noPodium")}</p>}
      <ol>
        {steps.map((sharing) => (
          <Step key={sharing[0]?.net} sharing={sharing} standings={standings} />
        ))}
      </ol>
      {standings.length > 0 && (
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
