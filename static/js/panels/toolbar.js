// What a click on the plot does.
import { computed } from "@preact/signals";
import { t } from "../i18n.js";
import { Mark } from "../plot/marks.js";
import { valueRangeOf } from "../plot/paint-points.js";
import { replacePoints } from "../state/autosave.js";
import { isUnfolded } from "../state/folds.js";
import { inkClass, inksTestPoints, inkValue, isInLessons, tool } from "../state/interface.js";
import { data, evaluation, inputs, isSurface, mode, task } from "../state/store.js";
import { CLASS_SLOTS, classesOf, emptyData, UNIT_VIEW } from "../state/workspace.js";
import { nameOfClass } from "../ui/classes.js";
import { Checkbox, Choice, evenStops, Slider, setterOf, worded } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { Icon, IconButton } from "../ui/icons.js";
import { FoldButton } from "./fold.js";

function chooseAddingTool() {
  if (tool.value !== "brush") tool.value = "add";
}

function clear() {
  chooseAddingTool();
  inksTestPoints.value = false;
  replacePoints({
    // Classes on a line come only from files; a cleared plot is for clicking in the plane.
    data: emptyData(task.value, task.value === "classification" ? 2 : Math.min(inputs.value, 2)),
    view: UNIT_VIEW,
    weights: null,
    evaluation: evaluation.value === "holdout" ? "holdout" : "test",
  });
}

/** @param {number} slot */
function pickClass(slot) {
  inkClass.value = slot;
  chooseAddingTool();
}

const classesInUse = computed(() =>
  Math.max(2, inkClass.value + 1, (classesOf(data.value.y).at(-1) ?? 0) + 1),
);

function ClassPicker() {
  const length = isUnfolded("tools") ? CLASS_SLOTS : classesInUse.value;
  const options = Array.from({ length }, (_, slot) => ({
    value: slot,
    label: html`<${Mark} slot=${slot} />`,
    name: t("class.name", { name: nameOfClass(slot) }),
    help: t("class.help", { name: nameOfClass(slot) }),
  }));
  return html`<${Choice} look="segmented classes" label=${t("class.group")} testid="class" options=${options}
    value=${inkClass.value} onChange=${pickClass} />`;
}

function ValuePicker() {
  const [low, high] = valueRangeOf(data.value);
  const stops = evenStops(0, 20).map((step) => Number((low + (step * (high - low)) / 20).toPrecision(3)));
  return html`<${Slider} label="y" help=${t("ink.help")} testid="ink" stops=${stops} min=${-Infinity} max=${Infinity}
    value=${inkValue.value} onChange=${setterOf(inkValue)} />`;
}

function Tools() {
  const tools = ["add", "brush", "erase", "move"].map((name) => ({
    value: name,
    label: html`<${Icon} name=${name} /><span>${t(`tool.${name}`)}</span>`,
    name: t(`tool.${name}`),
    help: t(`tool.${name}.help`),
  }));
  return html`<${Choice} look="segmented tools" label=${t("tool.group")} testid="tool" options=${tools} value=${tool.value} onChange=${setterOf(tool)} />
    <${Checkbox} ...${worded("tool.test")} testid="ink-test" checked=${inksTestPoints.value} onChange=${setterOf(inksTestPoints)} />`;
}

export function Toolbar() {
  const isOpen = isUnfolded("tools");
  // A tool that is in use stays in view, or a click would erase for no visible reason.
  const hasTools = isOpen || tool.value !== "add" || inksTestPoints.value;
  return html`<div class="toolbar">
    ${mode.value === "classify" && html`<${ClassPicker} />`}
    ${isSurface.value && html`<${ValuePicker} />`}
    ${hasTools && html`<${Tools} />`}
    <div class="row">
      <${IconButton} icon="clear" label=${t("tool.clear")} title=${t("tool.clear.help")} data-testid="clear" onClick=${clear} />
      ${!isInLessons.value && html`<${FoldButton} name="tools" icon=${isOpen ? "previous" : undefined} />`}
    </div>
  </div>`;
}
