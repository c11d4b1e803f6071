import { useLayoutEffect, useState } from "preact/hooks";
import { address, matchPath, navigate, readAddress } from "./address";
import { withText } from "./i18n/text";
import { t } from "./locales/en/common";
import { useServerBack } from "./net/useServerBack";
import { withoutRoot } from "./root";
import { type Page, routes } from "./routes";
import { Shell } from "./ui/Shell";
import { Failed, Loading, NotFound } from "./ui/States";

readAddress();
const firstAddress = address.peek();

function findRoute(path: string) {
  for (const [pattern, load] of Object.entries(routes)) {
    const params = matchPath(pattern, path);
    if (params) return { load, params };
  }
  return null;
}

function followLink(event: MouseEvent): void {
  const link = (event.target as Element).closest("a");
  const plainClick = !(event.button || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey);
  if (!(link instanceof HTMLAnchorElement) || !plainClick || event.defaultPrevented) return;
  if (link.target || link.hasAttribute("download") || link.hash) return;
  const path = withoutRoot(link.pathname);
  if (link.origin !== location.origin || !findRoute(path)) return;
  event.preventDefault();
  const anotherPage = link.pathname !== location.pathname;
  navigate(path + link.search);
  if (anotherPage) scrollTo(0, 0);
}

// An effect would start listening after the first paint, and miss a Back that came before it.
addEventListener("popstate", readAddress);
addEventListener("click", followLink);

export function Router() {
  const path = address.value.pathname;
  const route = findRoute(path);
  const load = route?.load;
  const [loaded, setLoaded] = useState<{ load: unknown; Page: Page | null }>();

  useLayoutEffect(() => {
    let wanted = true;
    if (!load) return;
    withText(load()).then(
      (module) => wanted && setLoaded({ load, Page: module.default }),
      () => wanted && setLoaded({ load, Page: null }),
    );
    return () => {
      wanted = false;
    };
  }, [load]);

  // The page that was opened first is not reloaded unasked, so a script that never loads causes no loop.
  const failed = loaded?.load === load && loaded?.Page === null;
  useServerBack(failed && address.value !== firstAddress, () => location.reload());

  if (!route) {
    return (
      <Shell title={t("notFound")}>
        <NotFound />
      </Shell>
    );
  }
  if (!loaded || loaded.load !== load) return <Loading />;
  if (!loaded.Page) {
    // A browser remembers a failed import, and an upgraded server has other file names: only a reload helps.
    return (
      <Shell title={t("failed")}>
        <Failed message={t("unreachable")} retry={() => location.reload()} />
      </Shell>
    );
  }
  return <loaded.Page key={path} params={route.params} />;
}
