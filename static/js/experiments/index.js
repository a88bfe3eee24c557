// The Experiments tab: one experiment at a time, each on the current set-up.
import { useEffect } from "preact/hooks";
import { loadStrings, t } from "../i18n.js";
import { inputs, task } from "../state/store.js";
import { Choice, wordedOptions } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { Lazy } from "../ui/lazy.js";
import { NAMES, readSettings, settingSetter } from "./settings.js";

/** @type {Record<string, import("../ui/lazy.js").Part<any>>} */
const VIEWS = {
  // It names the pinned runs in Compare's words.
  repeat: { name: "experiments", load: () => loadStrings("training").then(() => import("./repeat.js")) },
  "learning-curve": { name: "experiments", load: () => import("./learning-curve.js") },
  "hat-matrix": { name: "experiments", load: () => import("./hat-matrix.js") },
  "degree-sweep": { name: "experiments", load: () => import("./degree-sweep.js") },
  "decay-sweep": { name: "experiments", load: () => import("./decay-sweep.js") },
  shattering: { name: "experiments", load: () => import("./shattering.js") },
  snooping: { name: "experiments", load: () => import("./snooping.js") },
};

/** Each kind of data has its own settings, and a new kind opens on the experiment that was open. */
let lastOpened = NAMES[0];

export default function Experiments() {
  const { name: chosen, locked } = readSettings();
  const name = chosen ?? lastOpened;
  useEffect(() => {
    lastOpened = name;
    if (!chosen && name !== NAMES[0]) settingSetter("name")(name);
  }, [chosen]);
  const options = wordedOptions("experiments", NAMES);
  // A result for one kind of data cannot be drawn on another, so the view starts afresh.
  return html`<div class="experiments stack">
    ${
      !locked &&
      html`<${Choice} look="segmented experiment-picker" label=${t("tab.experiments")} testid="experiment"
        options=${options} value=${name} onChange=${settingSetter("name")} />`
    }
    <${Lazy} key=${`${name} ${task.value} ${inputs.value}`} part=${VIEWS[name]} />
  </div>`;
}
