// What a plot shows, and how it is painted, layer by layer.
import { placeOf } from "../state/points.js";
import { modeOf } from "../state/workspace.js";
import { faded } from "./colors.js";
import { frameOf } from "./frame.js";
import { paintHeat } from "./heat.js";
import { paintGrid, paintOutline, paintRegions } from "./paint-model.js";
import {
  CROWD,
  markRadius,
  paintBursts,
  paintMistakes,
  paintPoints,
  paintResiduals,
  valueRangeOf,
} from "./paint-points.js";
import { paintTerm } from "./paint-term.js";

/** @typedef {(frame: Frame) => void} Painter */
/** @typedef {(frame: Frame, scene: Scene) => void} Overlay */
/**
 * All that a plot shows. A new scene repaints everything. To repaint less, keep one scene and make its
 * fields getters that read signals: each layer then follows only the fields that it uses.
 * @typedef {object} Scene
 * @property {Data} data
 * @property {View} view
 * @property {Palette} palette
 * @property {Picture | null} [picture] the boundary and regions, or the curve
 * @property {Model | null} [model] for the heat map and the readout
 * @property {{model: Scene["model"], X: number[][]} | null} [whole] if the points have more inputs than `data` shows:
 *   those, and the model of them all, for the readout of a point
 * @property {import("./paint-term.js").TermRef | null} [term] one term of `model`, painted in place of its shading
 * @property {boolean} [hasHeat] whether classes are shaded by the model's confidence; a surface always is
 * @property {Picture | null} [target] drawn dashed
 * @property {(number | null)[] | null} [predictions] one for each row of X, to mark mistakes or residuals
 * @property {Set<number>} [heldOut] rows of X that training did not use, drawn faint
 * @property {Points | null} [backdrop] more points, drawn small and faint
 * @property {Overlay[]} [overlays] painted over everything else
 * @property {boolean} [isSmall] leaves out the grid, and draws the fit in thin ink
 * @property {boolean} [scoresAreLogits] whether the readout gives θ of each class's score
 */

/** How far, in pixels, a mark may reach beyond the plot's edge. A narrow window has room for no more. */
export const RIM = 8;

/** @param {Scene} scene */
const trainingRowsOf = ({ data, heldOut }) => [...data.y.keys()].filter((row) => !heldOut?.has(row));

/** @param {Scene} scene */
export function mistakesOf(scene) {
  const { data, predictions } = scene;
  if (!predictions || data.task !== "classification") return [];
  return trainingRowsOf(scene).filter((row) => predictions[row] !== data.y[row]);
}

/**
 * A crowd of marks would bury the fit, so there it is painted over them. Its mistakes go under them,
 * since the top layer is repainted at every move of the pointer.
 * @param {Scene} scene
 */
const isCrowded = ({ data }) => data.y.length > CROWD;

/** @type {(palette: Palette, picture: Picture) => import("./paths.js").LineStyle} */
export const fitStyle = ({ ink, accent }, { curve }) => ({ color: curve ? accent : ink, width: 2.25 });

/** @param {Palette} palette */
export const targetStyle = ({ ink }) => ({ color: faded(ink, 0.55), width: 1.5, dash: [6, 5] });

/** @type {Overlay} */
function paintFit(frame, { picture, isSmall }) {
  if (picture) paintOutline(frame, picture, isSmall ? { width: 1.5 } : fitStyle(frame.palette, picture));
}

/** @type {Overlay} */
function paintShading(frame, { data, model, picture, hasHeat }) {
  const mode = modeOf(data);
  if (model && mode === "surface") paintHeat(frame, model, valueRangeOf(data));
  if (model && mode === "classify" && hasHeat) paintHeat(frame, model, []);
  if (picture) paintRegions(frame, picture, hasHeat ? 0.04 : 0.16);
}

/** @type {Overlay} */
export function paintModelLayer(frame, scene) {
  const { data, model, target, predictions } = scene;
  frame.context.fillStyle = frame.palette.paper;
  frame.context.fillRect(0, 0, frame.width, frame.height);
  if (!scene.isSmall) paintGrid(frame);
  if (model && scene.term) paintTerm(frame, model, scene.term, modeOf(data) === "curve");
  else paintShading(frame, scene);
  if (target) paintOutline(frame, target, targetStyle(frame.palette));
  if (isCrowded(scene)) paintBursts(frame, data, mistakesOf(scene));
  else paintFit(frame, scene);
  if (predictions && data.task === "regression")
    paintResiduals(frame, data, predictions, trainingRowsOf(scene));
}

/**
 * @param {Frame} frame
 * @param {Scene} scene
 * @param {number | null} skipped a row that is drawn elsewhere
 */
export function paintPointLayer(frame, scene, skipped = null) {
  const { data, backdrop, heldOut = [] } = scene;
  const radius = markRadius(frame, data.y.length);
  if (backdrop) paintPoints(frame, data, { points: backdrop, radius: radius / 2, opacity: 0.4 });
  const testRadius = markRadius(frame, data.y.length + data.test.y.length);
  paintPoints(frame, data, { points: data.test, radius: testRadius * 0.85, opacity: 0.4 });
  /** @param {number} row */
  const isDrawn = (row) => row !== skipped;
  paintPoints(frame, data, { rows: [...heldOut].filter(isDrawn), opacity: 0.35 });
  paintPoints(frame, data, { rows: trainingRowsOf(scene).filter(isDrawn) });
}

/** @type {Overlay} */
export function paintOverlays(frame, scene) {
  if (isCrowded(scene)) paintFit(frame, scene);
  else if (scene.data.task === "classification") paintMistakes(frame, scene.data, mistakesOf(scene));
  for (const painter of scene.overlays ?? []) {
    frame.context.save();
    painter(frame, scene);
    frame.context.restore();
  }
}

/** The marks that the plot's edge cuts through. On a wider canvas behind the plot, this makes them whole. @type {Overlay} */
export function paintRim(frame, scene) {
  if (isCrowded(scene)) return;
  const { data } = scene;
  /** @param {number} row */
  function isAtEdge(row) {
    const [across, down] = frame.toPixel(placeOf(data, data, row));
    const depth = Math.min(across, down, frame.width - across, frame.height - down);
    return depth >= 0 && depth < 2 * RIM;
  }
  paintPoints(frame, data, { rows: trainingRowsOf(scene).filter(isAtEdge) });
  const mistakes = mistakesOf(scene);
  paintMistakes(frame, data, mistakes, mistakes.filter(isAtEdge));
}

/**
 * A whole scene on one canvas, without axes: for a small picture or a file.
 * @param {CanvasRenderingContext2D} context
 * @param {Size} size
 * @param {Scene} scene
 */
export function paintScene(context, size, scene) {
  const frame = frameOf(context, scene.view, size, scene.palette);
  paintModelLayer(frame, scene);
  paintPointLayer(frame, scene);
  paintOverlays(frame, scene);
}
