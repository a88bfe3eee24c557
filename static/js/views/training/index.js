// The Training tab. Only the chart comes with it; the other views are fetched when opened.
import { t } from "../../i18n.js";
import { Choice, wordedOptions } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { Lazy } from "../../ui/lazy.js";
import { TrainingChart } from "./chart.js";
import { change, chosen, VIEWS } from "./settings.js";

/** @type {Record<string, import("../../ui/lazy.js").Part<any>>} */
const ON_DEMAND = {
  compare: { name: "training", load: () => import("./compare.js") },
  surface: { name: "training", load: () => import("./surface.js") },
};

export default function Training() {
  const view = chosen("view", VIEWS);
  const options = wordedOptions("training.view", VIEWS);
  return html`<div class="stack training">
    <${Choice} label=${t("tab.training")} testid="training-view" options=${options} value=${view}
      onChange=${(/** @type {string} */ view) => change({ view })} />
    ${view === "chart" ? html`<${TrainingChart} />` : html`<${Lazy} key=${view} part=${ON_DEMAND[view]} />`}
  </div>`;
}
