// The entries of the exported picture's legend: one for each thing that the plot shows.
import { formatNumber } from "../format.js";
import { t } from "../i18n.js";
import { frameOf } from "../plot/frame.js";
import { valueColor } from "../plot/heat.js";
import { stamp } from "../plot/marks.js";
import { HATCH_SLANTS } from "../plot/paint-model.js";
import { valueRangeOf } from "../plot/paint-points.js";
import { faded, palette } from "../plot/palette.js";
import { hatch, strokePath } from "../plot/paths.js";
import { target } from "../plot/scene.js";
import { heldOutRows, picture, predictions, trainingRows } from "../state/shown.js";
import { data, display, evaluation, mode } from "../state/store.js";
import { classesOf, UNIT_VIEW } from "../state/workspace.js";
import { labeller } from "./files.js";

/** @typedef {(context: CanvasRenderingContext2D) => void} PaintSwatch in a box of the key's width and KEY_HEIGHT */
/** @typedef {{text: string, width: number, paint: PaintSwatch}} Key */

export const KEY_HEIGHT = 22;
const MIDDLE = KEY_HEIGHT / 2;

/** @type {(text: string, style: Parameters<typeof stamp>[1], opacity?: number) => Key} */
const markKey = (text, style, opacity = 1) => ({
  text,
  width: 16,
  paint(context) {
    context.globalAlpha = opacity;
    stamp(context, style)([8, MIDDLE]);
  },
});

/** @type {(text: string, style: import("../plot/paths.js").LineStyle) => Key} */
const lineKey = (text, style) => ({
  text,
  width: 28,
  paint: (context) => strokePath(context, new Path2D(`M0 ${MIDDLE}h28`), style),
});

/** @type {(above: string, below: string) => Key} */
const residualKey = (above, below) => ({
  text: t("legend.residuals"),
  width: 6,
  paint(context) {
    strokePath(context, new Path2D(`M3 ${MIDDLE}v-8`), { color: above });
    strokePath(context, new Path2D(`M3 ${MIDDLE}v8`), { color: below });
  },
});

/** @type {(kind: string) => Key} */
const hatchKey = (kind) => ({
  text: t(`region.${kind}`),
  width: 20,
  paint(context) {
    const box = new Path2D("M0 3h20v16h-20Z");
    hatch(context, frameOf(UNIT_VIEW, { width: 20, height: KEY_HEIGHT }), box, HATCH_SLANTS[kind]);
    strokePath(context, box, { color: palette.value.line, width: 1 });
  },
});

/** @returns {Key} */
function scaleKey() {
  const [low, high] = valueRangeOf(data.value);
  const width = 64;
  return {
    text: `${data.value.columns?.target ?? "y"}: ${formatNumber(low)} … ${formatNumber(high)}`,
    width,
    paint(context) {
      for (let across = 0; across < width; across++) {
        context.fillStyle = valueColor(across + 0.5, [0, width]);
        context.fillRect(across, 4, 1, KEY_HEIGHT - 8);
      }
    },
  };
}

/** @returns {Key} */
function heatKey() {
  const width = 28;
  const slots = classesOf(data.value.y);
  const [first, last] = [slots[0], slots[slots.length - 1]].map((slot) => palette.value.classes[slot]);
  return {
    text: t("picture.heat"),
    width,
    paint(context) {
      const ramp = context.createLinearGradient(0, 0, width, 0);
      ramp.addColorStop(0, faded(first, 0.4));
      ramp.addColorStop(0.5, palette.value.paper);
      ramp.addColorStop(1, faded(last, 0.4));
      context.fillStyle = ramp;
      context.fillRect(0, 4, width, KEY_HEIGHT - 8);
    },
  };
}

function pointKeys() {
  const { y, test, generated } = data.value;
  const { classes, muted } = palette.value;
  const showsFresh = generated && evaluation.value === "generator" && display.value.generatorPoints;
  const hasFaint = showsFresh || test.y.length || heldOutRows.value.size;
  const faint = hasFaint ? [markKey(t("picture.faint"), { radius: 4.5, stroke: muted }, 0.45)] : [];
  if (mode.value === "surface") return [scaleKey(), ...faint];
  if (mode.value === "curve") {
    const dot = { radius: 4.5, stroke: classes[1], fill: faded(classes[1], 0.55) };
    return [markKey(t("picture.points"), dot), ...faint];
  }
  const slots = classesOf([...y, ...test.y]);
  const labelOf = labeller(data.value);
  /** @param {string | number} label */
  const nameOf = (label) => {
    if (typeof label === "string") return label;
    return `y = ${label === 1 && slots.map(labelOf).includes(-1) ? "+1" : formatNumber(label, 10)}`;
  };
  return [...slots.map((slot) => markKey(nameOf(labelOf(slot)), { slot, radius: 5.5 })), ...faint];
}

function errorKeys() {
  const { ink, eOut, classes } = palette.value;
  const guesses = predictions.value;
  if (!guesses || !display.value.mistakes) return [];
  if (mode.value === "curve") return [residualKey(eOut, eOut)];
  if (mode.value === "surface") return [residualKey(classes[1], classes[0])];
  const hasMistakes = trainingRows.value.some((row) => guesses[row] !== data.value.y[row]);
  const ring = { radius: 8, stroke: ink, fill: "transparent", thin: true };
  return hasMistakes ? [markKey(t("legend.mistakes"), ring)] : [];
}

/** @returns {Key[]} */
export function pictureKeys() {
  const { ink, accent } = palette.value;
  const { boundary, curve, regions } = picture.value ?? {};
  const hatched = (regions ?? []).filter(({ kind, rings }) => kind !== "class" && rings.length);
  const showsTarget = display.value.target && (target.value?.boundary || target.value?.curve);
  return [
    ...pointKeys(),
    ...(curve ? [lineKey(t("picture.fit"), { color: accent, width: 2.25 })] : []),
    ...(boundary?.length ? [lineKey(t("picture.boundary"), { color: ink, width: 2.25 })] : []),
    ...(showsTarget
      ? [lineKey(t("legend.target"), { color: faded(ink, 0.55), width: 1.5, dash: [6, 5] })]
      : []),
    ...errorKeys(),
    ...(picture.value && display.value.heat && mode.value === "classify" ? [heatKey()] : []),
    ...[...new Set(hatched.map(({ kind }) => kind))].map(hatchKey),
  ];
}
