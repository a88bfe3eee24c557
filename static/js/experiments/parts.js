// Small pieces that several experiments show.

import { formatError, formatMean, formatNumber } from "../format.js";
import { t } from "../i18n.js";
import { pictureOf } from "../math/picture.js";
import { PlaygroundPlot } from "../panels/playground-plot.js";
import { Toolbar } from "../panels/toolbar.js";
import { mediaSignal } from "../state/interface.js";
import { data, projection, view } from "../state/store.js";
import { emptyData } from "../state/workspace.js";
import {
  Checkbox,
  LabelledNumber,
  logStops,
  Select,
  Slider,
  withSubscripts,
  worded,
} from "../ui/controls.js";
import { html } from "../ui/html.js";
import { SmallScene } from "../ui/small-scene.js";
import { hasRandomTarget, trialSeed } from "./requests.js";
import { MOST_TRIALS, readSettings, settingSetter } from "./settings.js";

const isWide = mediaSignal("(min-width: 1024px)");

/**
 * On a wide screen the tab covers the page's plot, so it shows one of its own.
 * @param {{isEditable?: boolean, children?: Children}} props `children` is the key to the overlay
 */
export function OwnPlot({ isEditable = true, children }) {
  return html`<div class="experiment-plot" data-testid="experiment-plot">
    ${isWide.value && html`<${PlaygroundPlot} />`}
    ${isWide.value && isEditable && html`<${Toolbar} />`}
    ${!isWide.value && children && html`<p class="muted small">${t("experiments.onPlot")}</p>`}
    ${children}
  </div>`;
}

/** @param {{label: string, look?: string, testid: string, value: Children, children?: Children}} props */
export function Figure({ label, look = "plain", testid, value, children }) {
  return html`<div class="score ${look}">
    <div class="figure-name">${withSubscripts(label)}</div>
    <div class="score-value" data-testid=${testid}>${value}</div>
    <div class="score-detail">${children}</div>
  </div>`;
}

/** A fourth decimal is given only where it is known. @param {import("./statistics.js").Estimate} estimate */
export const plusMinus = ({ mean, stderr }) =>
  `${(stderr < 0.001 ? formatMean : formatError)(mean)} ± ${formatNumber(stderr, 2)}`;

/** @param {{trials: number}} props */
export function TrialControls({ trials }) {
  return html`
    <${Slider} ...${worded("experiments.trials")} testid="trials"
      stops=${logStops(1, 4)} min=${1} max=${MOST_TRIALS} isWhole value=${trials} onChange=${settingSetter("trials")} />
    <${NumberField} name="seed" value=${trialSeed()} max=${999999} isWhole />
    ${
      hasRandomTarget() &&
      html`<${Checkbox} ...${worded("experiments.sameTarget")} testid="same-target"
        checked=${readSettings().sameTarget} onChange=${settingSetter("sameTarget")} />`
    }`;
}

/** @param {{name: Parameters<typeof settingSetter>[0], value: number, [attribute: string]: unknown}} props */
export function NumberField({ name, ...box }) {
  return html`<${LabelledNumber} look="field short" label=${withSubscripts(t(`experiments.${name}`))} help=${t(`experiments.${name}.help`)}
    testid="experiment-${name}" min=${0} onChange=${settingSetter(name)} ...${box} />`;
}

/** The chosen error measure if the answer has it, else its first. @param {object} errors */
export function measureIn(errors) {
  const { measure } = readSettings();
  return Object.hasOwn(errors, measure) ? measure : Object.keys(errors)[0];
}

/** @param {{errors?: object}} props */
export function MeasurePicker({ errors = {} }) {
  const options = Object.keys(errors).map((name) => ({ value: name, label: t(`measure.${name}`) }));
  return (
    options.length > 1 &&
    html`<${Select} ...${worded("experiments.measure")} testid="experiment-measure"
      options=${options} value=${measureIn(errors)} onChange=${settingSetter("measure")} />`
  );
}

/**
 * A small plot of a hypothesis on its points, of which `heldOut` are faint.
 * @param {{hypothesis: Hypothesis, postfix: any[], points: any, heldOut?: number[] | null,
 *   label?: string}} props
 */
export function Thumbnail({ hypothesis, postfix, points, heldOut, label }) {
  // Read now: a last repaint may come after the page has moved on to another kind of data.
  const { task, inputs } = data.peek();
  function sceneOf() {
    const shown = { ...emptyData(task, inputs), X: points.X, y: points.y };
    const model = { hypothesis, postfix: postfix.slice(0, hypothesis.terms.length) };
    const scene =
      inputs <= 2
        ? { data: shown, view: view.value, model, picture: pictureOf(model, view.value, inputs, 56) }
        : inputs === data.peek().inputs && projection.value?.sceneOf(shown, model, 56);
    return scene && { ...scene, heldOut: new Set(heldOut) };
  }
  return html`<${SmallScene} class="thumbnail" subject=${hypothesis} sceneOf=${sceneOf} label=${label} />`;
}
