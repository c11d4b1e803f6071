import { signal } from "@preact/signals";
import type { ComponentChildren, FunctionComponent } from "preact";
import { useEffect, useState } from "preact/hooks";
import { withText } from "../i18n/text";
import { t } from "../locales/en/common";
import { Failed, Loading } from "./States";

/** `onDemand` returns a component whose script and text load when it is first drawn. */
export function onDemand<Props extends object>(load: () => Promise<FunctionComponent<Props>>) {
  const loaded = signal<FunctionComponent<Props> | null>(null);
  return function OnDemand(props: Props): ComponentChildren {
    const [failed, setFailed] = useState(false);
    useEffect(() => {
      withText(load()).then(
        (component) => {
          loaded.value = component;
        },
        () => setFailed(true),
      );
    }, []);
    if (loaded.value) return <loaded.value {...props} />;
    // A browser remembers a failed import, and an upgraded server has other file names: only a reload helps.
    return failed ? <Failed message={t("unreachable")} retry={() => location.reload()} /> : <Loading />;
  };
}
