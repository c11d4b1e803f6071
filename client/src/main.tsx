// The base styles come first: in a browser without layers, only their order lets other rules win.
import "./styles/base.css";
import "./polyfills";
import { effect } from "@preact/signals";
import { render } from "preact";
import { deliverSeed } from "./fairness/witness/delivery";
import { owedSeed } from "./fairness/witness/owed";
import { languageTag } from "./i18n/language";
import { loadText } from "./i18n/text";
import { surviveTranslation } from "./i18n/translation";
import { Router } from "./Router";
import { addRootToLinks, withoutRoot } from "./root";
import { ignoreSecondTaps } from "./ui/doubleTap";
import { OldBrowser } from "./ui/OldBrowser";

effect(() => {
  document.documentElement.lang = languageTag();
});
surviveTranslation();
ignoreSecondTaps();
addRootToLinks();

void loadText().then(() =>
  render(
    <>
      <OldBrowser />
      <Router />
    </>,
    document.getElementById("app") as HTMLElement,
  ),
);

// A phone may have put the page before this one to sleep while it still owed a seed.
const owed = owedSeed.peek();
if (owed && withoutRoot(location.pathname) !== `/tables/${encodeURIComponent(owed.table)}`) {
  deliverSeed(owed);
}
