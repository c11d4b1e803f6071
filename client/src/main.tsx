import { effect } from "@preact/signals";
import { render } from "preact";
import { languageTag } from "./i18n/language";
import { Router } from "./Router";
import "./styles/base.css";

effect(() => {
  document.documentElement.lang = languageTag();
});

render(<Router />, document.getElementById("app") as HTMLElement);
