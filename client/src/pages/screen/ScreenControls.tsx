import { t } from "../../locales/en/screen";
import { SoundSwitch } from "../../sound/SoundSwitch";
import { Button } from "../../ui/Button";
import { LanguageSwitch } from "../../ui/Shell";

export function ScreenControls() {
  const fullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  return (
    <span class="screen-controls">
      <SoundSwitch />
      <LanguageSwitch />
      {document.fullscreenEnabled && (
        <Button kind="quiet" onClick={fullScreen}>
          {t("fullScreen")}
        </Button>
      )}
    </span>
  );
}
