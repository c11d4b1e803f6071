import { t } from "../locales/en/sound";
import { Button } from "../ui/Button";
import { soundOn } from "./useSounds";

/** `SoundSwitch` shows a loudspeaker that turns the sounds off and on. `labelled` adds the word. */
export function SoundSwitch({ labelled = false }: { labelled?: boolean }) {
  const toggle = () => {
    soundOn.value = !soundOn.value;
  };
  return (
    <Button kind="quiet" class="sound-switch" role="switch" aria-checked={soundOn.value} onClick={toggle}>
      <svg viewBox="0 0 24 24" width="20" height="20" fill="none" stroke="currentColor" aria-hidden="true">
        <path d="M3 9.5h4l5-4.5v14l-5-4.5H3Z" fill="currentColor" stroke-linejoin="round" />
        <path
          d={soundOn.value ? "M15.5 9a4.5 4.5 0 0 1 0 6M18.5 6a8.5 8.5 0 0 1 0 12" : "m16 9 6 6m0-6-6 6"}
          stroke-width="1.8"
          stroke-linecap="round"
        />
      </svg>
      <span class={labelled ? undefined : "spoken"}>{t("sound")}</span>
    </Button>
  );
}
