import { t } from "../locales/en/invite";
import type { Link } from "../protocol/api";

/** Scanners need this many light modules all round. */
const QUIET_ZONE = 4;

/** `Qr` shows a link's QR code, as wide as its container. */
export function Qr({ link }: { link: Link }) {
  const side = link.qr.length + 2 * QUIET_ZONE;
  const runs = link.qr.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: { length } }) => `M${index} ${y}h${length}v1h-${length}Z`),
  );
  return (
    <svg
      class="qr"
      role="img"
      aria-label={t("qr", { url: link.url })}
      viewBox={`${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`}
    >
      <rect x={-QUIET_ZONE} y={-QUIET_ZONE} width={side} height={side} rx="1.5" fill="#fff" />
      <path d={runs.join("")} fill="#000" shape-rendering="crispEdges" />
    </svg>
  );
}
