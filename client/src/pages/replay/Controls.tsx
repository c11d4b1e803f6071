import { t } from "../../locales/en/replay";
import { Button } from "../../ui/Button";
import { useKeys } from "../learn/useKeys";
import type { Playback } from "./playback";

const ICONS = {
  previous: "M5 5h2.5v14H5zM19 5v14L8.5 12z",
  back: "M15.5 4 17 5.7 10.5 12l6.5 6.3-1.5 1.7-8.3-8z",
  play: "M8 4.5v15L20 12z",
  pause: "M6.5 5h4v14h-4zM13.5 5h4v14h-4z",
  forward: "M8.5 4 7 5.7l6.5 6.3L7 18.3 8.5 20l8.3-8z",
  next: "M19 5h-2.5v14H19zM5 5v14l10.5-7z",
};

function Control({ name, press }: { name: keyof typeof ICONS; press?: () => void }) {
  // A disabled button would drop the focus when a replay reaches its end.
  return (
    <Button
      kind={name === "play" || name === "pause" ? "primary" : "plain"}
      aria-label={t(name)}
      title={t(name)}
      aria-disabled={!press}
      onClick={press}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={ICONS[name]} />
      </svg>
    </Button>
  );
}

export interface Moves {
  playback: Playback;
  previous?: () => void;
  next?: () => void;
}

export function Controls({ playback: { playing, toggle, back, forward }, previous, next }: Moves) {
  useKeys({
    " ": toggle,
    ArrowLeft: back,
    ArrowRight: forward,
    "Shift+ArrowLeft": previous,
    "Shift+ArrowRight": next,
  });
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for form controls
    <div class="replay-controls" role="group" aria-label={t("controls")}>
      <Control name="previous" press={previous} />
      <Control name="back" press={back} />
      <Control name={playing ? "pause" : "play"} press={toggle} />
      <Control name="forward" press={forward} />
      <Control name="next" press={next} />
    </div>
  );
}
