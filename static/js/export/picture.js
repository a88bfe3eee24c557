// The plot as a figure that stands alone: with its model and errors, axes and legend.
import { formatError, formatNumber } from "../format.js";
import { t } from "../i18n.js";
import { scene } from "../panels/playground-plot.js";
import { axisNames } from "../plot/axes.js";
import { pixelFrameOf, scaleOf, ticks } from "../plot/frame.js";
import { paintScene } from "../plot/scene.js";
import { frameSteps, frame as playbackFrame } from "../state/frames.js";
import { nameOfModel } from "../state/learners.js";
import { eIn, eOut, source, trained } from "../state/shown.js";
import { projection } from "../state/store.js";
import { eVal } from "../validation/score.js";
import { KEY_HEIGHT, pictureKeys } from "./picture-keys.js";

/** @typedef {CanvasRenderingContext2D} Context */
/** @typedef {import("./picture-keys.js").Key} Key */
/** @typedef {{size?: number, color?: string, align?: CanvasTextAlign, style?: string}} Type */

/** Lengths are in the page's pixels; the file has SHARPNESS times as many each way. */
const SHARPNESS = 4;
const SIDE = 540;
const TOP = 44;
const MARGIN = 26;
const BELOW_AXIS = 54;
const KEY_GAP = 18;
const SWATCH_GAP = 6;

/** @type {(context: Context, type?: Type) => void} */
function setType(context, { size = 13, color = scene.palette.ink, align = "left", style = "" } = {}) {
  const font = `${style} ${size}px ${scene.palette.font}`;
  Object.assign(context, { font, fillStyle: color, textAlign: align, textBaseline: "middle" });
}

/** @type {(context: Context, text: string, width: number) => string} */
function shortened(context, text, width) {
  const letters = [...text].slice(0, 200);
  if (context.measureText(text).width <= width) return text;
  while (letters.length && context.measureText(`${letters.join("")}…`).width > width) letters.pop();
  return `${letters.join("")}…`;
}

/**
 * Breaks the legend into centred rows.
 * @param {Context} context
 * @param {Key[]} keys
 */
function layOutKeys(context, keys) {
  setType(context);
  /** @type {{width: number, keys: (Key & {left: number})[]}[]} */
  const rows = [];
  for (const key of keys) {
    const text = shortened(context, key.text, SIDE - key.width - SWATCH_GAP);
    const width = key.width + SWATCH_GAP + context.measureText(text).width;
    if ((rows.at(-1)?.width ?? SIDE) + KEY_GAP + width > SIDE) rows.push({ width: -KEY_GAP, keys: [] });
    const row = rows[rows.length - 1];
    row.keys.push({ ...key, text, left: row.width + KEY_GAP });
    row.width += KEY_GAP + width;
  }
  return rows;
}

/** With many inputs, what the picture shows of them: rows of the legend that hold only text. @param {Context} context */
function captionRows(context) {
  const lines = [""];
  // Chinese has no spaces, and may break after any character.
  const words = projection.value?.caption.value.match(/[\u4e00-\u9fff]|[^\s\u4e00-\u9fff]+\s*|\s+/g);
  for (const word of words ?? []) {
    if (context.measureText(lines.at(-1) + word).width > SIDE - SWATCH_GAP) lines.push("");
    lines[lines.length - 1] += word;
  }
  return lines.filter(Boolean).flatMap((text) => layOutKeys(context, [{ text, width: 0, paint() {} }]));
}

/** @type {(context: Context, rows: ReturnType<typeof layOutKeys>) => void} */
function paintKeys(context, rows) {
  rows.forEach((row, index) => {
    for (const { text, width, left, paint } of row.keys) {
      context.save();
      context.translate(Math.round((SIDE - row.width) / 2 + left), SIDE + BELOW_AXIS + index * KEY_HEIGHT);
      setType(context);
      context.fillText(text, width + SWATCH_GAP, KEY_HEIGHT / 2);
      paint(pixelFrameOf({ context, palette: scene.palette }, { width, height: KEY_HEIGHT }));
      context.restore();
    }
  });
}

/** @param {number} axis */
function tickLabels(axis) {
  const values = axisNames(scene.data)[axis] ? ticks(axis ? scene.view.x2 : scene.view.x1) : [];
  return values.map((value) => ({ value, text: formatNumber(value, 10) }));
}

/** @type {(context: Context, scale: Scale, left: number) => void} */
function paintAxes(context, scale, left) {
  const { muted } = scene.palette;
  context.strokeStyle = muted;
  context.strokeRect(0, 0, SIDE, SIDE);
  setType(context, { size: 12, color: muted, align: "center" });
  for (const { value, text } of tickLabels(0)) {
    const [across] = scale.toPixel([value, 0]);
    context.fillRect(across - 0.5, SIDE, 1, 4);
    context.fillText(text, across, SIDE + 15);
  }
  context.textAlign = "right";
  for (const { value, text } of tickLabels(1)) {
    const [, down] = scale.toPixel([0, value]);
    context.fillRect(-4, down - 0.5, 4, 1);
    context.fillText(text, -8, down);
  }
  setType(context, { size: 15, align: "center" });
  const [horizontal, vertical] = axisNames(scene.data).map((name) => shortened(context, name, SIDE));
  context.fillText(horizontal, SIDE / 2, SIDE + 35);
  context.save();
  context.translate(22 - left, SIDE / 2);
  if (vertical.length > 2) context.rotate(-Math.PI / 2);
  context.fillText(vertical, 0, 0);
  context.restore();
}

function title() {
  if (!trained.value) return "";
  if (source.value === "hand") return t("picture.byHand");
  const { model, base } = trained.value.learner;
  const name = nameOfModel(model) + (base ? ` (${nameOfModel(base.model)})` : "");
  const shown = playbackFrame.value;
  return shown === null ? name : t("picture.step", { name, step: frameSteps.value[shown] });
}

/** The errors are written from the right, a piece at a time, since a canvas has no subscripts. @param {Context} context */
function paintHeading(context) {
  const measure = scene.data.task === "regression" ? "squared" : "zero_one";
  let right = SIDE;
  /** @type {(text: string, type: Type, drop?: number) => void} */
  const write = (text, type, drop = 0) => {
    setType(context, { ...type, align: "right" });
    context.fillText(text, right, drop - 18);
    right -= context.measureText(text).width;
  };
  for (const [side, errors] of Object.entries({ out: eOut.value, val: eVal.value, in: eIn.value })) {
    if (!errors) continue;
    write(` = ${formatError(errors[measure])}`, {});
    write(side, { size: 10 }, 4);
    write("E", {});
    right -= 12;
  }
  if (eIn.value) write(t(`measure.${measure}`), { size: 12, color: scene.palette.muted });
  setType(context, { size: 15, style: "600" });
  context.fillText(title(), 0, -18, right - 12);
}

/** @returns {Promise<Blob | null>} null if the browser cannot spare the memory */
export function picturePng() {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("2d");
  if (!context) return Promise.resolve(null);
  const keys = [...layOutKeys(context, pictureKeys(scene)), ...captionRows(context)];
  const widths = [0, 1].map((axis) =>
    Math.max(0, ...tickLabels(axis).map(({ text }) => context.measureText(text).width)),
  );
  const [left, right] = [Math.ceil(widths[1]) + 44, Math.ceil(Math.max(MARGIN, widths[0] / 2 + 4))];
  canvas.width = (left + SIDE + right) * SHARPNESS;
  canvas.height = (TOP + SIDE + BELOW_AXIS + keys.length * KEY_HEIGHT + 12) * SHARPNESS;

  context.fillStyle = scene.palette.paper;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(SHARPNESS, SHARPNESS);
  context.translate(left, TOP);
  const scale = scaleOf(scene.view, { width: SIDE, height: SIDE });
  context.save();
  context.clip(new Path2D(`M0 0H${SIDE}V${SIDE}H0Z`));
  paintScene(context, scale, scene);
  context.restore();
  paintAxes(context, scale, left);
  paintHeading(context);
  paintKeys(context, keys);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
}
