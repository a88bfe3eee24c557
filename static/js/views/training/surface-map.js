// The error surface's picture, with its axes and key. It follows playback without asking the server.
import { computed, signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { formatError, formatVector, subscript } from "../../format.js";
import { t } from "../../i18n.js";
import { withWeights } from "../../math/hypothesis.js";
import { clamp } from "../../math/numbers.js";
import { pictureOf } from "../../math/picture.js";
import { NamedAxis } from "../../plot/axes.js";
import { placeUnder } from "../../plot/frame.js";
import { paintOutline } from "../../plot/paint-model.js";
import { frame, frameAt, frameSteps, weightsAt } from "../../state/frames.js";
import { pointed } from "../../state/interface.js";
import { model, onPlot, source, trained } from "../../state/shown.js";
import { plotted } from "../../state/store.js";
import { Key, withSubscripts } from "../../ui/controls.js";
import { useOverlay } from "../../ui/hooks.js";
import { html } from "../../ui/html.js";
import { palette } from "../../ui/palette.js";
import { ViewCanvas } from "../../ui/small-scene.js";
import { extentOf, paintGradients, paintPlaces, paintStill } from "./paint-surface.js";
import { gradientsAt, placeIn, weightsOf } from "./slice.js";

/** @typedef {import("./slice.js").Slice} Slice */
/** @typedef {import("./paint-surface.js").Surface} Surface */

const PREVIEW_GRID_SIZE = 48;

/** The place under the mouse. */
const hovered = signal(/** @type {{slice: Slice, place: number[]} | null} */ (null));

function stopHovering() {
  hovered.value = null;
}

/** Shows on the plot what the weights under the mouse would draw. @type {Painter} */
function paintPreview(plotFrame) {
  if (hovered.value?.slice.run !== trained.value || !hovered.value) return;
  const { slice, place } = hovered.value;
  const previewed = onPlot(withWeights(slice.run.answer, weightsOf(slice, place)));
  if (!previewed) return;
  const picture = pictureOf(previewed, plotFrame.view, plotted.value.inputs, PREVIEW_GRID_SIZE);
  paintOutline(plotFrame, picture, { color: palette.value.eOut, width: 2, dash: [4, 4] });
}

/**
 * Where the dot is, and the weights at which the gradient is taken. At the end of training it has
 * faded, so the finished run shows it at the start.
 * @param {Slice} slice
 */
function focusOf(slice) {
  const { run, trace } = slice;
  const from = run === trained.value ? source.value : "learned";
  const index = from === "playback" ? frame.value : null;
  const own = from === "hand" ? model.value?.hypothesis.weights : run.answer.hypothesis.weights;
  const weights = index === null ? own : weightsAt(index, "running");
  const current = placeIn(slice, weights);
  if (hovered.value?.slice === slice)
    return { current, weights: weightsOf(slice, hovered.value.place), next: null };
  if (from === "hand") return { current, weights, next: null };
  if (!trace) return { current, weights: weightsOf(slice, [0, 0]), next: null };

  const at = index === null ? 0 : frameAt(trace, frameSteps.value[index]);
  const next = trace.step[at + 1] === trace.step[at] + 1 ? trace.point[at + 1] : null;
  const start = run.answer.trace?.classifiers?.map((part) => part.weights[0]) ?? trace.weights[0];
  return { current, weights: index === null ? start : weights, next };
}

/** @param {Slice} slice */
function marksOf(slice) {
  const { current, weights, next } = focusOf(slice);
  const gradients = slice.measure === "zero_one" ? null : gradientsAt(slice, weights);
  return { current, next, place: placeIn(slice, weights), gradients };
}

/**
 * The height of the surface between its nodes: the nearest one's for steps, else a blend of four.
 * @param {Surface} surface
 * @param {number[]} place
 */
function heightAt({ ranges, values, error }, place) {
  const last = values.length - 1;
  const [across, up] = place.map(
    (at, axis) => (last * (at - ranges[axis][0])) / (ranges[axis][1] - ranges[axis][0]),
  );
  /** @type {(at: number, value: (node: number) => number) => number} */
  const blend = (at, value) => {
    const node = clamp(Math.floor(at), [0, last - 1]);
    const share = error === "zero_one" ? Math.round(at - node) : at - node;
    return (1 - share) * value(node) + share * value(node + 1);
  };
  return blend(up, (row) => blend(across, (column) => values[row][column]));
}

/** @param {{shown: Slice, surface: Surface, marks: import("@preact/signals").ReadonlySignal<ReturnType<typeof marksOf>>}} props */
function Legend({ shown, surface, marks }) {
  const [low, high] = useMemo(() => extentOf(surface).map(formatError), [surface]);
  const { gradients, place } = marks.value;
  const height = hovered.value?.slice === shown && `≈ ${formatError(heightAt(surface, place))}`;
  /** @type {(name: string, text: unknown) => unknown} */
  const key = (name, text) =>
    html`<${Key} look="surface-${name}" data-testid="surface-key-${name}">${text}<//>`;
  return html`<figcaption class="keys">
    ${key("depth", `${t(`measure.${shown.measure}`)} ${height || `${low}–${high}`}`)}
    ${shown.path.length > 0 && key("start", t("training.surface.start"))}
    ${key("current", shown.units.letter)}
    ${surface.minimum && key("lowest", t(`training.surface.key.${surface.is_slice ? "sliceMinimum" : "minimum"}`))}
    ${surface.solution && key("solution", t("training.surface.key.solution"))}
    ${gradients && key("arrow", withSubscripts(t("training.surface.gradient", { value: formatVector(gradients.mean.map((slope) => -slope)), place: formatVector(place) })))}
  </figcaption>`;
}

/** @param {{shown: Slice, surface: Surface, isEach: boolean, onPick: (place: number[]) => void}} props */
export function SurfaceMap({ shown, surface, isEach, onPick }) {
  useOverlay(paintPreview);
  useEffect(() => stopHovering, []);
  const view = { x1: surface.ranges[0], x2: surface.ranges[1] };
  const marks = useMemo(() => computed(() => marksOf(shown)), [shown]);
  /** @type {Painter} */
  const still = (area) => paintStill(area, surface, shown.path);
  /** @type {Painter} */
  const moving = (area) => {
    const { current, place, gradients, next } = marks.value;
    const hasClasses = shown.run.setup.data.task === "classification";
    const marked = pointed.value ?? next;
    if (gradients) paintGradients(area, place, gradients, { isEach, hasClasses, marked });
    paintPlaces(area, surface, current);
  };
  /** @param {MouseEvent & {currentTarget: HTMLElement}} event */
  const placeOf = (event) => placeUnder(view, event.currentTarget, event);
  /** @param {PointerEvent & {currentTarget: HTMLElement}} event */
  function hover(event) {
    if (event.pointerType !== "touch") hovered.value = { slice: shown, place: placeOf(event) };
  }
  const names = shown.axes.map((term) => shown.units.letter + subscript(term));
  // Both axes have one scale, so gradients cross contours squarely.
  const [width, height] = surface.ranges.map(([low, high]) => high - low);
  return html`<figure class="surface fills">
    <div class="surface-area" data-testid="surface" style=${{ "--aspect": width / height }} onPointerMove=${hover} onPointerLeave=${stopHovering}
      onClick=${(/** @type {any} */ event) => onPick(placeOf(event))}>
      <${ViewCanvas} view=${view} paint=${still} dependencies=${[surface]} isOpaque label=${t("training.surface.label", { first: names[0], second: names[1] })} />
      <${ViewCanvas} view=${view} paint=${moving} />
      <${NamedAxis} name=${names[0]} range=${view.x1} axis=${0} />
      <${NamedAxis} name=${names[1]} range=${view.x2} axis=${1} />
    </div>
    <${Legend} shown=${shown} surface=${surface} marks=${marks} />
  </figure>`;
}
