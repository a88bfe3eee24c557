// Binds the playground's state to the plot.
import { computed } from "@preact/signals";
import { t } from "../i18n.js";
import { Plot } from "../plot/plot.js";
import { isUnfolded } from "../state/folds.js";
import {
  arePointsLocked,
  dragged,
  gliding,
  hiddenParts,
  inkClass,
  inksTestPoints,
  inkValue,
  isInLessons,
  overlays,
  pointDetail,
  pointed,
  pointedTerm,
  probe,
  roomPanel,
  tool,
} from "../state/interface.js";
import { ownMeasure } from "../state/learners.js";
import { dealLastPoint } from "../state/points.js";
import {
  heldOutRows,
  model,
  picture,
  plottedModel,
  predictions,
  trained,
  withShownSplit,
} from "../state/shown.js";
import {
  adjust,
  beginGesture,
  data,
  display,
  edit,
  endGesture,
  evaluation,
  holdout,
  inputs,
  plotted,
  projection,
  task,
  view,
} from "../state/store.js";
import { prompt } from "../state/trainer.js";
import { html } from "../ui/html.js";
import { Lazy } from "../ui/lazy.js";
import { palette } from "../ui/palette.js";
import { Caption } from "./legend.js";

const AXES = { name: "inputs", load: () => import("../inputs/index.js") };
const HANDLES = { name: "gaussians", load: () => import("../gaussians/handles.js") };

/** They belong with the preset's other controls, so they show only where those do. */
const hasHandles = computed(
  () =>
    data.value.preset?.name === "gaussians" &&
    inputs.value === 2 &&
    isUnfolded("data") &&
    !isInLessons.value &&
    !roomPanel.value,
);

const generated = computed(() => plotted.value.generated);

/** @type {{[field in keyof Scene]: () => Scene[field]}} */
const SHOWN = {
  data: () => plotted.value,
  view: () => view.value,
  palette: () => palette.value,
  picture: () => gliding.value?.picture ?? picture.value,
  model: () => gliding.value?.model ?? plottedModel.value,
  // The score axis has no place for one term alone.
  term: () => (projection.value?.isSlice.value === false ? null : pointedTerm.value),
  whole: () => projection.value && { model: model.value, X: data.value.X },
  hasHeat: () => display.value.heat,
  target: () => (display.value.target ? generated.value?.target : null),
  predictions: () => (display.value.mistakes ? predictions.value : null),
  heldOut: () => heldOutRows.value,
  backdrop: () =>
    evaluation.value === "generator" && display.value.generatorPoints ? generated.value?.test : null,
  overlays: () => overlays.value,
  scoresAreLogits: () => trained.value !== null && ownMeasure(trained.value.learner) === "cross_entropy",
};

/** What the playground shows. Its fields are getters, so each layer follows only the signals that it uses. */
export const scene = /** @type {Scene} */ ({});
for (const [field, get] of Object.entries(SHOWN))
  Object.defineProperty(scene, field, { get, enumerable: true });

/** @type {Omit<import("../plot/plot.js").PlotProps, "scene">} */
const BINDINGS = {
  words: t,
  pointing: { probe, pointed, dragged },
  detail: (x, y) => pointDetail.value?.(x, y),
  onEdit(change) {
    const before = withShownSplit();
    const after = projection.peek()?.edited(before, change) ?? change(before);
    if (after === before) return;
    // A new test point asks for E_out to be measured on the student's own test points.
    edit({
      data: after.y.length > before.y.length ? dealLastPoint(after, holdout.peek()) : after,
      evaluation: after.test.y.length > before.test.y.length ? "test" : evaluation.peek(),
    });
  },
  onView: (view) => adjust({ view }),
  onGesture: (isActive) => (isActive ? beginGesture() : endGesture()),
  onClassKey(slot) {
    inkClass.value = slot;
  },
};

export function PlaygroundPlot() {
  const ink = task.value === "classification" ? inkClass.value : inkValue.value;
  const addsNone = tool.value === "erase" || tool.value === "move" || inksTestPoints.value;
  const key = prompt.value === "prompt.firstPoint" && addsNone ? "prompt.addTool" : prompt.value;
  return html`<${Plot} scene=${scene} tool=${tool.value} ink=${ink} inksTestPoints=${inksTestPoints.value}
    tapsOnlyPoint=${hiddenParts.value.includes("tools")} caption=${html`<${Caption} />`} prompt=${key && t(key)} ...${BINDINGS} onEdit=${arePointsLocked.value ? undefined : BINDINGS.onEdit}>
      ${hasHandles.value && html`<${Lazy} part=${HANDLES} />`}
    <//>
    ${inputs.value > 2 && html`<${Lazy} part=${AXES} />`}`;
}
