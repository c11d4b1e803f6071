import type { ComponentChildren } from "preact";
import { chips } from "../../../i18n/format";
import { t as screen } from "../../../locales/en/screen";
import { t } from "../../../locales/en/tournament";
import type { TournamentUpdate } from "../../../protocol/tournaments";
import { Announcement } from "../../../ui/club/Announcement";
import { ScreenControls } from "../../screen/ScreenControls";
import { dotted, stageName } from "../wording";
import "../../screen/ScreenPage.css";
import "./TournamentScreen.css";

/** Each look of the screen takes these. `stream` is the token of the stream's link that opened it, if one did. */
export interface LookProps {
  update: TournamentUpdate;
  lost: boolean;
  stream?: string;
}

interface Props {
  update: TournamentUpdate;
  look: "gathering" | "one" | "many" | "ended";
  lost?: boolean;
  /** `facts` are shown at the right of the rail. */
  facts?: ComponentChildren;
  children: ComponentChildren;
}

/** `Frame` is a tournament's big screen, with its rail above and the host's announcement below. */
export function Frame({ update, look, lost, facts, children }: Props) {
  const { name, status, stage, stages, setup } = update.tournament;
  return (
    <div
      class={`screen tournament-screen screen-${look}`}
      data-announcing={Boolean(update.club.announcement)}
    >
      <header class="screen-rail">
        <h1>
          <bdi>{name}</bdi>
        </h1>
        <span>
          {dotted(
            look === "one" || look === "many" ? stageName(stage, stages.length) : t(status),
            screen("limits", { least: chips(setup.min_bet), most: chips(setup.max_bet) }),
          )}
        </span>
        <span class="screen-progress">
          {lost && <b role="alert">{screen("lost")}</b>}
          {status === "paused" && <b>{t("paused")}</b>}
          {facts}
        </span>
        <ScreenControls />
      </header>
      {children}
      <Announcement club={update.club} stays />
    </div>
  );
}
