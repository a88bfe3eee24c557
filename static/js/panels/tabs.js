// The views beside the plot, one at a time. The open one can take the plot's place on the stage.
import { batch, computed, effect } from "@preact/signals";
import { t } from "../i18n.js";
import { isUnfolded } from "../state/folds.js";
import { drawing, isInLessons, onStage } from "../state/interface.js";
import { recordOf } from "../state/learners.js";
import { effectiveLearner } from "../state/request.js";
import { adjust, tab, task } from "../state/store.js";
import { hasStarted, setup } from "../state/trainer.js";
import { Button, setterOf } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { IconButton } from "../ui/icons.js";
import { Lazy } from "../ui/lazy.js";
import { FoldButton } from "./fold.js";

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
  { name: "drawings", load: () => import("../lessons/drawings/index.js"), applies: () => !!drawing.value },
];

export const openTab = computed(() => {
  const wanted = onStage.value === "plot" ? tab.value : onStage.value;
  return TABS.find(({ name, applies }) => name === wanted && applies()) ?? TABS[0];
});

export const isViewOnStage = computed(() => isUnfolded("views") && onStage.value !== "plot");

// Undo, a file or a link may open another tab, which then has the stage.
effect(() => {
  const name = tab.value;
  if (onStage.peek() !== "plot" && !isInLessons.peek()) onStage.value = name;
});

/** @param {string} name */
function chooseTab(name) {
  batch(() => {
    adjust({ tab: name });
    if (isViewOnStage.peek()) onStage.value = name;
  });
}

function StageButton() {
  const [icon, figure] = isViewOnStage.value ? ["shrink", "plot"] : ["enlarge", openTab.value.name];
  return html`<${IconButton} icon=${icon} label=${t(`stage.${icon}`)} data-testid="swap-stage" onClick=${() => setterOf(onStage)(figure)} />`;
}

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

function TabList() {
  const open = openTab.value.name;
  const names = TABS.filter(({ applies }) => applies()).map(({ name }) => name);
  /** @param {string} name */
  const button = (
    name,
  ) => html`<${Button} words="tab.${name}" role="tab" key=${name} id="tab-${name}" data-testid="tab-${name}"
    aria-selected=${name === open} tabindex=${name === open ? 0 : -1} onClick=${() => chooseTab(name)} />`;
  return html`<div role="tablist" aria-label=${t("tabs.name")} onKeyDown=${moveFocus}>
    ${names.map(button)}
  </div>`;
}

export function Tabs() {
  const open = openTab.value;
  return html`${!isInLessons.value && html`<${FoldButton} name="views" />`}
    ${
      isUnfolded("views") &&
      html`<section class="tabs" aria-label=${t("tabs.name")}>
        <div class="tab-bar"><${TabList} /><${StageButton} /></div>
        <div role="tabpanel" aria-labelledby="tab-${open.name}" tabindex="0">${hasStarted.value && html`<${Lazy} key=${open.name} part=${open} />`}</div>
      </section>`
    }`;
}
