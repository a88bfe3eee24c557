// For three points y is one vector in three dimensions, and ŷ is its shadow on the span of Z's columns.
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { formatTerm, subscript } from "../format.js";
import { t } from "../i18n.js";
import { dot } from "../math/numbers.js";
import { faded } from "../plot/colors.js";
import { fillDisc, strokePath } from "../plot/paths.js";
import { prefersStillness } from "../state/interface.js";
import { Canvas } from "../ui/canvas.js";
import { flipperOf } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { IconButton } from "../ui/icons.js";
import { canvasFont, palette } from "../ui/palette.js";
import { eyeAt } from "../views/zspace/cube.js";

/** @typedef {number[]} Vector */

const AXES = [0, 1, 2].map((axis) => [0, 1, 2].map((other) => Number(axis === other)));
const ORIGIN = [0, 0, 0];
const TILT = 0.42;
const DEGREES_PER_MS = 0.02;

/** @type {(a: Vector, b: Vector, times?: number) => Vector} */
const plus = (a, b, times = 1) => a.map((value, at) => value + times * b[at]);
/** @type {(a: Vector, length: number) => Vector} */
const sized = (a, length) => plus(ORIGIN, a, length / (Math.hypot(...a) || 1));

/** Gram–Schmidt, leaving out what adds no direction. @param {Vector[]} vectors */
function orthonormal(vectors) {
  /** @type {Vector[]} */
  const basis = [];
  for (const vector of vectors) {
    const rest = basis.reduce((left, unit) => plus(left, unit, -dot(left, unit)), sized(vector, 1));
    if (Math.hypot(...rest) > 1e-7) basis.push(sized(rest, 1));
  }
  return basis;
}

/**
 * The scene in units of ‖y‖, and a basis in which the span lies flat and y − ŷ points up.
 * @param {any} result
 */
function sceneOf({ Z, terms, rank, fitted, residuals, matrix }) {
  const size = Math.hypot(...plus(fitted, residuals)) || 1;
  const [shadow, residual] = [fitted, residuals].map((vector) => plus(ORIGIN, vector, 1 / size));
  /** @type {Vector[]} */
  const columns = terms
    .slice(0, 3)
    .map((/** @type {string} */ _, /** @type {number} */ term) => AXES.map((_, n) => Z[n][term]));
  const span = orthonormal([...columns, ...matrix]).slice(0, rank);
  const basis = orthonormal([...span, residual, ...AXES]);
  const [first, second, up] = rank < 2 ? [basis[1 - rank], basis[2], basis[rank]] : basis;
  return { shadow, residual, columns, terms, rank, first, second, up };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Size} size
 * @param {ReturnType<typeof sceneOf>} scene
 * @param {number} turn in radians
 */
function paintScene(context, { width, height }, scene, turn) {
  const { shadow, residual, columns, terms, rank, first, second, up } = scene;
  const { ink, muted, accent, eOut, classes } = palette.value;
  const pen = { context, palette: palette.value };
  const unit = Math.min(width / 2.3, height / 1.55);
  const see = eyeAt({ yaw: turn, pitch: TILT });
  /** @param {Vector} vector */
  function pixelOf(vector) {
    const [right, rise] = see([first, second, up].map((axis) => dot(vector, axis)));
    return [width / 2 + unit * right, 0.64 * height - unit * rise];
  }
  /** @param {Vector[]} corners */
  const pathOf = (corners) => new Path2D(`M${corners.map((corner) => pixelOf(corner).join(" ")).join("L")}`);
  /** @type {(tip: Vector, name: string, color: string, width: number, drop?: number) => void} */
  function arrow(tip, name, color, width, drop = 0) {
    strokePath(pen, pathOf([ORIGIN, tip]), { color, width });
    const [across, down] = pixelOf(tip);
    fillDisc(pen, [across, down], 1.4 * width, color);
    context.font = canvasFont(width > 2 ? 14 : 11);
    context.fillText(name, across + (across < pixelOf(ORIGIN)[0] ? -10 : 10), down + drop);
  }
  Object.assign(context, { textAlign: "center", textBaseline: "middle" });

  if (rank === 2) {
    const angles = Array.from({ length: 49 }, (_, step) => (step * Math.PI) / 24);
    const rim = pathOf(
      angles.map((angle) => sized(plus(sized(first, Math.cos(angle)), second, Math.sin(angle)), 1.1)),
    );
    context.fillStyle = faded(accent, 0.14);
    context.fill(rim);
  } else if (rank === 1) {
    strokePath(pen, pathOf([sized(first, -1.1), sized(first, 1.1)]), {
      color: faded(accent, 0.25),
      width: 7,
    });
  }
  for (const [n, axis] of AXES.entries())
    arrow(sized(axis, 0.6), `y${subscript(n + 1)}`, faded(muted, 0.6), 0.75);
  for (const [term, column] of columns.entries())
    arrow(sized(column, 0.7), formatTerm(terms[term]), ink, 1, 6);
  const y = plus(shadow, residual);
  if (Math.hypot(...residual) > 0.12 && Math.hypot(...shadow) > 0.12) {
    const [back, lift] = [plus(shadow, sized(shadow, -0.1)), sized(residual, 0.1)];
    strokePath(pen, pathOf([back, plus(back, lift), plus(shadow, lift)]), { color: eOut, width: 1 });
  }
  strokePath(pen, pathOf([shadow, y]), { color: eOut, dash: [4, 3] });
  arrow(shadow, "ŷ", accent, 2.5, 8);
  arrow(y, "y", classes[1], 2.5, -8);
}

/** Just before ŷ points to the right, where the right angle shows best. @param {any} result */
function openingAngle(result) {
  const { shadow, first, second } = sceneOf(result);
  return ((Math.atan2(-dot(shadow, second), dot(shadow, first)) * 180) / Math.PI + 330) % 360;
}

/** @param {{result: any}} props */
export function Projection({ result }) {
  const angle = useSignal(openingAngle(result));
  const isTurning = useSignal(!prefersStillness());
  /** @param {number} degrees */
  function turnTo(degrees) {
    isTurning.value = false;
    angle.value = (degrees + 360) % 360;
  }
  useEffect(() => {
    if (!isTurning.value) return;
    const timer = setInterval(() => {
      angle.value = (angle.peek() + 33 * DEGREES_PER_MS) % 360;
    }, 33);
    return () => clearInterval(timer);
  }, [isTurning.value]);
  /** @type {Paint} */
  const paint = (context, size) => paintScene(context, size, sceneOf(result), (angle.value * Math.PI) / 180);
  /** @param {PointerEvent} event */
  const drag = ({ buttons, movementX }) => buttons && turnTo(angle.peek() + movementX);
  /** @param {Event & {currentTarget: HTMLInputElement}} event */
  const slide = ({ currentTarget }) => turnTo(currentTarget.valueAsNumber);
  const caption = t(result.rank === 3 ? "experiments.projection.all" : "experiments.projection.caption");
  return html`<figure class="projection">
    <${Canvas} paint=${paint} dependencies=${[result]} label=${caption} data-testid="projection" onPointerMove=${drag} />
    <div class="field" title=${t("experiments.projection.turn.help")}>
      <${IconButton} icon=${isTurning.value ? "pause" : "play"} label=${t("experiments.projection.spin")} data-testid="projection-spin" onClick=${flipperOf(isTurning)} />
      <input type="range" min="0" max="359" value=${angle} aria-label=${t("experiments.projection.turn.help")} data-testid="projection-turn" onInput=${slide} />
    </div>
    <figcaption class="muted small">${caption}</figcaption>
  </figure>`;
}
