// An exercise's plot: the numbers given, the student's marks, and their line beside the right one.

import { useRef } from "preact/hooks";
import { t, tOr } from "../i18n.js";
import { scoresOf } from "../math/hypothesis.js";
import { clamp } from "../math/numbers.js";
import { pictureOf } from "../math/picture.js";
import { Axis } from "../plot/axes.js";
import { faded } from "../plot/colors.js";
import { distance } from "../plot/editor.js";
import { scaleOf } from "../plot/frame.js";
import { classLabel, stamp } from "../plot/marks.js";
import { paintOutline } from "../plot/paint-model.js";
import { strokeLines, strokeRings } from "../plot/paths.js";
import { paintScene } from "../plot/scene.js";
import { emptyData } from "../state/workspace.js";
import { Canvas } from "../ui/canvas.js";
import { html } from "../ui/html.js";
import { canvasFont, palette } from "../ui/palette.js";

/** @typedef {import("./question.js").Shown} Shown */
/** @typedef {{yours?: number[] | null, right?: number[] | null}} Lines */

const REACH = 26;

/**
 * @param {Shown} question
 * @param {any} weights a list, or a row for each class
 * @returns {Model}
 */
export function modelOf({ terms, postfix }, weights) {
  const kind = terms.length === 2 ? "regression" : Array.isArray(weights[0]) ? "ova-hard" : "sign";
  const classes = kind === "ova-hard" ? [...weights.keys()] : [0, 1];
  return { hypothesis: { kind, terms, weights, classes }, postfix };
}

/**
 * @param {Shown} question
 * @param {any} [weights] in place of those given
 * @returns {Scene}
 */
export function sceneOf(question, weights) {
  const { given, plotted, terms, reach } = question;
  const shown = Object.fromEntries((plotted ?? []).map((name) => [name, given[name]]));
  const { x, X = x ? [x] : [], y = [], w } = shown;
  const isCurve = terms.length === 2;
  const empty = isCurve
    ? { ...emptyData("regression", 1), columns: { inputs: ["x"], target: "y" } }
    : emptyData("classification", 2);
  const data = { ...empty, X, y: [y].flat().map((label) => (isCurve ? label : Number(label > 0))) };
  const view = { x1: [-reach, reach], x2: [-reach, reach] };
  const drawn = weights ?? w;
  const picture = drawn && pictureOf(modelOf(question, drawn), view, data.inputs);
  const predictions = isCurve && drawn ? [...scoresOf(modelOf(question, drawn), X)[0]] : null;
  return { data, view, palette: palette.value, picture, predictions };
}

/** @type {(context: CanvasRenderingContext2D, pixel: number[], text: string, color: string) => void} */
function write(context, [across, down], text, color) {
  Object.assign(context, { font: `600 ${canvasFont(13)}`, fillStyle: color, textAlign: "center" });
  Object.assign(context, { strokeStyle: palette.value.paper, lineWidth: 3 });
  context.strokeText(text, across, down);
  context.fillText(text, across, down);
}

/** @type {(question: Shown, places: (number[] | null)[], lines: Lines) => Overlay} */
const marksOf =
  (question, places, lines) =>
  (frame, { data, view }) => {
    const { accent, eOut, ink, classes } = frame.palette;
    /** @param {number[]} weights */
    const outline = (weights) => pictureOf(modelOf(question, weights), view, data.inputs);
    for (let at = -Math.floor(question.reach); at < question.reach; at++) {
      const grid = [view.x2.map((edge) => [at, edge]), view.x1.map((edge) => [edge, at])];
      strokeLines(frame, grid, { color: faded(ink, at ? 0.05 : 0.2), width: 1 });
    }
    for (const [k, row] of question.given.W?.entries() ?? []) {
      const picture = outline(row);
      paintOutline(frame, picture, { color: classes[k] });
      const end = picture.boundary?.flat().find((place) => Math.hypot(...place) < 0.85 * question.reach);
      if (end) write(frame.context, frame.toPixel(end), `w[${k}]`, classes[k]);
    }
    if (lines.right) paintOutline(frame, outline(lines.right), { color: accent, width: 3 });
    if (lines.yours) paintOutline(frame, outline(lines.yours), { color: eOut, width: 3, dash: [7, 5] });
    const [a, b] = places;
    if (a && b && !lines.right) {
      const line = [-20, 20].map((far) => a.map((at, axis) => at + far * (b[axis] - at)));
      strokeLines(frame, [line], { color: eOut, width: 3, dash: [7, 5] });
    }
    for (const [index, place] of places.entries()) {
      if (!place) continue;
      const pixel = frame.toPixel(place);
      strokeRings(frame, [pixel], 13, { color: eOut, width: 1.5 });
      if (places.length > 1) write(frame.context, [pixel[0], pixel[1] + 5], "AB"[index], eOut);
      else stamp(frame, { slot: 0, radius: 6, stroke: eOut })(pixel);
    }
    for (const [row, place] of data.inputs === 2 && data.X.length > 1 ? data.X.entries() : []) {
      const [across, down] = frame.toPixel(place);
      write(frame.context, [across + 12, down - 7], String(row + 1), ink);
    }
  };

/**
 * @param {{question: Shown, weights?: any, places: (number[] | null)[], lines: Lines,
 *   onPlace?: (index: number, place: number[]) => void, onRow?: (row: number) => void}} props
 *   `places` are the points of the answer, null until they are placed
 */
export function Figure({ question, weights, places, lines, onPlace, onRow }) {
  const scene = { ...sceneOf(question, weights), overlays: [marksOf(question, places, lines)] };
  const held = useRef(-1);

  /** The place pressed, on a grid of halves, and the nearest of `candidates`. @type {(event: any, candidates: (number[] | null)[]) => {place: number[], index: number, isNear: boolean}} */
  function locate({ currentTarget, clientX, clientY }, candidates) {
    const box = currentTarget.getBoundingClientRect();
    const [scale, pixel] = [scaleOf(scene.view, box), [clientX - box.left, clientY - box.top]];
    const gaps = candidates.map((place) => (place ? distance(scale.toPixel(place), pixel) : Infinity));
    const edge = Math.floor(question.reach);
    const place = scale.toData(pixel).map((at) => clamp(Math.round(2 * at) / 2, [-edge, edge]));
    return { place, index: gaps.indexOf(Math.min(...gaps)), isNear: Math.min(...gaps) < REACH };
  }
  /** @type {Record<string, (event: PointerEvent & {currentTarget: Element}) => unknown>} */
  const gestures = {
    onPointerDown(event) {
      const { index, isNear } = locate(event, places);
      held.current = isNear ? index : -1;
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove: (event) =>
      event.buttons && held.current >= 0 && onPlace?.(held.current, locate(event, []).place),
    // The page scrolls under a finger, unless that holds a mark.
    onTouchMove: (event) => held.current >= 0 && event.cancelable && event.preventDefault(),
    onClick(event) {
      const { place, index, isNear } = locate(event, onRow ? scene.data.X : places);
      if (isNear) onRow?.(index);
      onPlace?.(held.current < 0 && places.includes(null) ? places.indexOf(null) : index, place);
    },
  };
  /** @param {string} line */
  const nameOf = (line) =>
    html`<span class="line ${line}">${tOr(`exercise.${question.name}.${line}`, "") || t(`practice.line.${line}`)}</span>`;
  /** @type {Paint} */
  const paint = (context, size) => paintScene(context, size, scene);
  return html`<figure class="plot-space">
    <div class="plot-frame">
      <div class="plot ${onPlace || onRow ? "" : "still"}" data-testid="exercise-plot" ...${gestures}>
        <${Canvas} paint=${paint} label=${t("plot.name")} />
      </div>
      <${Axis} scene=${scene} axis=${0} /><${Axis} scene=${scene} axis=${1} />
    </div>
    <figcaption>
      ${scene.data.inputs === 2 && !question.given.W && (scene.picture || scene.data.y.length > 0) && html`<span>${classLabel(null, 1)} +1</span><span>${classLabel(null, 0)} −1</span>`}
      ${scene.picture?.boundary && question.plotted?.includes("w") && nameOf("given")}
      ${lines.yours && nameOf("yours")}${lines.right && nameOf("right")}
      ${question.given.W && scene.picture && html`<span>/// ${t("region.none")}</span><span>╳╳ ${t("region.several")}</span>`}
    </figcaption>
  </figure>`;
}
