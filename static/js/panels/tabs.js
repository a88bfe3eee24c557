// The views beside the plot, one at a time.
import { computed } from "@preact/signals";
import { t } from "../i18n.js";
import { recordOf } from "../state/learners.js";
import { effectiveLearner } from "../state/request.js";
import { adjust, tab, task } from "../state/store.js";
import { hasStarted, setup } from "../state/trainer.js";
import { html } from "../ui/html.js";
import { Lazy } from "../ui/lazy.js";

const isMulticlass = computed(() => recordOf(effectiveLearner(setup.value).model).task === "multiclass");

/** @type {(import("../ui/lazy.js").Part<any> & {applies: () => boolean, isWide?: boolean})[]} */
const TABS = [
  { name: "training", load: () => import("../views/training/index.js"), applies: () => true },
  {
    name: "errors",
    load: () => import("../views/errors/index.js"),
    applies: () => task.value === "classification" && !isMulticlass.value,
  },
  { name: "zspace", load: () => import("../views/zspace/index.js"), applies: () => !isMulticlass.value },
  { name: "classes", load: () => import("../views/classes/index.js"), applies: () => isMulticlass.value },
  { name: "experiments", load: () => import("../experiments/index.js"), applies: () => true, isWide: true },
];

export const openTab = computed(
  () => TABS.find(({ name, applies }) => name === tab.value && applies()) ?? TABS[0],
);

/** @param {KeyboardEvent & {currentTarget: HTMLElement}} event */
function moveFocus(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  buttons
    .at((buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + step) % buttons.length)
    ?.focus();
}

export function Tabs() {
  const open = openTab.value;
  return html`<section class="tabs" aria-label=${t("tabs.name")}>
    <div role="tablist" aria-label=${t("tabs.name")} onKeyDown=${moveFocus}>
      ${TABS.filter(({ applies }) => applies()).map(
        ({
          name,
        }) => html`<button type="button" role="tab" key=${name} id="tab-${name}" data-testid="tab-${name}"
          title=${t(`tab.${name}.help`)} aria-selected=${name === open.name} tabindex=${name === open.name ? 0 : -1}
          onClick=${() => adjust({ tab: name })}>${t(`tab.${name}`)}</button>`,
      )}
    </div>
    <div role="tabpanel" aria-labelledby="tab-${open.name}" tabindex="0">${hasStarted.value && html`<${Lazy} key=${open.name} part=${open} />`}</div>
  </section>`;
}
