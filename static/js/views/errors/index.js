// The Errors tab: what each measure charges each point, and how good a fit could be.
import { html } from "../../ui/html.js";
import { SubViews } from "../sub-views.js";
import { Best } from "./best.js";
import { Curves } from "./curves.js";
import { Likelihood } from "./likelihood.js";
import { fit } from "./margins.js";

const VIEWS = { curves: Curves, likelihood: Likelihood, best: Best };

export default function ErrorsTab() {
  return html`<${SubViews} tab="errors" views=${VIEWS} isReady=${fit.value !== null} />`;
}
