import { t } from "../../locales/screen";
import type { Standing } from "../../protocol/parts";
import { Net } from "../../ui/Payout";
import { PersonName } from "../../ui/PersonName";
import { placeOf } from "../../ui/Ranking";
import "./Podium.css";

const STEPS = 3;
const CONFETTI = Array.from({ length: 36 }, (_, piece) => piece);

/** The end of the evening. Third place rises first, and first place last. */
export function Podium({ standings }: { standings: readonly Standing[] }) {
  const company = standings.map(({ player }) => player);
  return (
    <section class="podium">
      <h2>{t(standings.length ? "podium" : "thanks")}</h2>
      {standings.length === 0 && <p>{t("noPodium")}</p>}
      <ol>
        {standings.slice(0, STEPS).map((standing) => (
          <li key={standing.player.id} data-place={placeOf(standing, standings)}>
            <PersonName person={standing.player} company={company} />
            <Net amount={standing.net} />
            <span class="podium-step">
              <b>{placeOf(standing, standings)}</b> {t("rounds", { count: standing.rounds })}
            </span>
          </li>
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
