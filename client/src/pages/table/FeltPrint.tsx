import { t as common } from "../../locales/en/common";

/** `FeltPrint` shows the gold lettering and lines that are printed on the cloth. */
export function FeltPrint() {
  return (
    <svg class="felt-print" viewBox="0 0 400 110" preserveAspectRatio="xMidYMax meet" aria-hidden="true">
      <defs>
        <path id="felt-arc" d="M0 12Q200 170 400 12" />
      </defs>
      <g fill="none" stroke="currentColor">
        <path d="M14-4Q200 141 386-4M-2 22Q200 180 402 22" stroke-width="0.9" />
        <path d="M16-7Q200 137 384-7M-4 25Q200 184 404 25" stroke-width="0.4" />
      </g>
      <text text-anchor="middle">
        <textPath href="#felt-arc" startOffset="50.7%">
          · {common("brand")} ·
        </textPath>
      </text>
    </svg>
  );
}
