import type { Proof } from "../../fairness/proof";
import { personName } from "../../i18n/wording";
import { t } from "../../locales/en/proof";
import type { RoundDetail } from "../../protocol/api";
import { Seal } from "./Seal";
import "./RoundProof.css";

const MAX_SEEDERS_NAMED = 5;
/** Beyond this many missing seeds, the number of deals is written as a power. */
const MAX_DOUBLINGS_SPELT = 20;

/** `Standing` names the kinds of round that a player is told of. */
export type Standing = "proved" | "missing" | "unseeded" | "crowd" | "watched" | "pending";

export function standingOf(proof: Proof): Standing {
  return proof.kind === "unseeded" && proof.why === "left_out" ? "crowd" : proof.kind;
}

function sentences(proof: Proof): string[] {
  if (proof.kind === "missing") {
    const { missing: count } = proof;
    const deals = count > MAX_DOUBLINGS_SPELT ? `2^${count}` : (2 ** count).toLocaleString("en");
    return [t("missingWhy", { count, deals })];
  }
  if (proof.kind !== "unseeded") return [t(`${proof.kind}Why`)];
  return [t(`why_${proof.why}`), t(proof.why === "left_out" ? "crowdWhy" : "unseededWhy")];
}

function seeders({ player_seeds, seeded_by }: RoundDetail): string {
  const count = player_seeds?.length ?? 0;
  const named = (seeded_by ?? []).slice(0, MAX_SEEDERS_NAMED);
  const names = named.map((person) => `\u2068${personName(person)}\u2069`).join(t("among"));
  if (named.length === 0) return count === 0 ? t("noSeeders") : "";
  return count > named.length
    ? t("seedersAndMore", { names, count: count - named.length })
    : t("seeders", { names });
}

/** `RoundProof` says what one blind round proved to this browser. With `round`, it names whose seeds drew it. */
export function RoundProof({ number, proof, round }: { number: number; proof: Proof; round?: RoundDetail }) {
  const standing = standingOf(proof);
  return (
    <div class="round-proof" data-proof={standing}>
      <Seal kind={standing === "proved" ? "good" : "plain"} />
      <h3>{t("roundIs", { number, standing: t(standing) })}</h3>
      <p>{sentences(proof).join(" ")}</p>
      {round && <p class="soft">{seeders(round)}</p>}
    </div>
  );
}

/** `ProofCounts` counts a shoe's rounds of each kind, so that a pattern shows. */
export function ProofCounts({ proofs }: { proofs: Proof[] }) {
  if (proofs.length === 0) return null;
  const standings = proofs.map(standingOf);
  const rare: Standing[] = ["crowd", "pending"];
  const rows = (["proved", "missing", "unseeded", "crowd", "pending", "watched"] as const)
    .map((standing) => ({ standing, count: standings.filter((each) => each === standing).length }))
    .filter(({ standing, count }) => count > 0 || !rare.includes(standing));
  return (
    <section class="panel proof-counts">
      <h2>{t("counts")}</h2>
      <div class="proof-strip" aria-hidden="true">
        {standings.map((standing, place) => (
          <i key={`${place}${standing}`} data-proof={standing} />
        ))}
      </div>
      <ul>
        {rows.map(({ standing, count }) => (
          <li key={standing} data-proof={standing}>
            <b class="number">{count}</b> <span>{t(`count_${standing}`)}</span>
          </li>
        ))}
      </ul>
      <p class="soft">{t("countsWhy")}</p>
    </section>
  );
}
