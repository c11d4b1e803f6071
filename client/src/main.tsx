// The base styles come first: in a browser without layers, only their order lets other rules win.
import "./styles/base.css";
import "./polyfills";
import { effect } from "@preact/signals";
import { render } from "preact";
import { resumeOwedSeed } from "./fairness/witness/owed";
import { languageTag } from "./i18n/language";
import { surviveTranslation } from "./i18n/translation";
import { Router } from "./Router";
import { ignoreSecondTaps } from "./ui/doubleTap";
import { OldBrowser } from "./ui/OldBrowser";

effect(() => {
  document.documentElement.lang = languageTag();
});
surviveTranslation();
ignoreSecondTaps();

render(
  <>
    <OldBrowser />
    <Router />
  </>,
  document.getElementById("app") as HTMLElement,
);

resumeOwedSeed();
