// The entries of the exported picture's legend: one for each thing that the plot shows.
import { formatNumber } from "../format.js";
import { t } from "../i18n.js";
import { faded } from "../plot/colors.js";
import { valueColor } from "../plot/heat.js";
import { burst, stamp } from "../plot/marks.js";
import { HATCH_SLANTS } from "../plot/paint-model.js";
import { valueRangeOf } from "../plot/paint-points.js";
import { hatch, strokePath } from "../plot/paths.js";
import { fitStyle, mistakesOf, targetStyle } from "../plot/scene.js";
import { classesOf, modeOf } from "../state/workspace.js";
import { labeller } from "./files.js";

/** @typedef {{text: string, width: number, paint: Painter}} Key `paint` gets a frame of `width` by KEY_HEIGHT pixels */

export const KEY_HEIGHT = 22;
const MIDDLE = KEY_HEIGHT / 2;

/** @type {(text: string, style: Parameters<typeof stamp>[1], opacity?: number) => Key} */
const markKey = (text, style, opacity = 1) => ({
  text,
  width: 16,
  paint(frame) {
    frame.context.globalAlpha = opacity;
    stamp(frame, style)([8, MIDDLE]);
  },
});

/** @type {(text: string, style: import("../plot/paths.js").LineStyle) => Key} */
const lineKey = (text, style) => ({
  text,
  width: 28,
  paint: (frame) => strokePath(frame, new Path2D(`M0 ${MIDDLE}h28`), style),
});

/** @type {(above: string, below: string) => Key} */
const residualKey = (above, below) => ({
  text: t("legend.residuals"),
  width: 6,
  paint(frame) {
    strokePath(frame, new Path2D(`M3 ${MIDDLE}v-8`), { color: above });
    strokePath(frame, new Path2D(`M3 ${MIDDLE}v8`), { color: below });
  },
});

/** @type {(kind: string) => Key} */
const hatchKey = (kind) => ({
  text: t(`region.${kind}`),
  width: 20,
  paint(frame) {
    const box = new Path2D("M0 3h20v16h-20Z");
    hatch(frame, box, HATCH_SLANTS[kind]);
    strokePath(frame, box, { color: frame.palette.line, width: 1 });
  },
});

/** @type {(data: Scene["data"]) => Key} */
function scaleKey(data) {
  const [low, high] = valueRangeOf(data);
  const width = 64;
  return {
    text: `${data.columns?.target ?? "y"}: ${formatNumber(low)} … ${formatNumber(high)}`,
    width,
    paint({ context, palette }) {
      for (let across = 0; across < width; across++) {
        context.fillStyle = valueColor(palette, across + 0.5, [0, width]);
        context.fillRect(across, 4, 1, KEY_HEIGHT - 8);
      }
    },
  };
}

/** @type {(scene: Scene) => Key} */
function heatKey({ data, palette }) {
  const width = 28;
  const slots = classesOf(data.y);
  const [first, last] = [slots[0], slots[slots.length - 1]].map((slot) => palette.classes[slot]);
  return {
    text: t("picture.heat"),
    width,
    paint({ context }) {
      const ramp = context.createLinearGradient(0, 0, width, 0);
      ramp.addColorStop(0, faded(first, 0.4));
      ramp.addColorStop(0.5, palette.paper);
      ramp.addColorStop(1, faded(last, 0.4));
      context.fillStyle = ramp;
      context.fillRect(0, 4, width, KEY_HEIGHT - 8);
    },
  };
}

/** @param {Scene} scene */
function pointKeys({ data, palette, backdrop, heldOut }) {
  const { y, test } = data;
  const { classes, muted } = palette;
  const hasFaint = backdrop || test.y.length || heldOut?.size;
  const faint = hasFaint ? [markKey(t("picture.faint"), { radius: 4.5, stroke: muted }, 0.45)] : [];
  if (modeOf(data) === "surface") return [scaleKey(data), ...faint];
  if (modeOf(data) === "curve") {
    const dot = { radius: 4.5, stroke: classes[1], fill: faded(classes[1], 0.55) };
    return [markKey(t("picture.points"), dot), ...faint];
  }
  const slots = classesOf([...y, ...test.y]);
  const labelOf = labeller(data);
  /** @param {string | number} label */
  const nameOf = (label) => {
    if (typeof label === "string") return label;
    return `y = ${label === 1 && slots.map(labelOf).includes(-1) ? "+1" : formatNumber(label, 10)}`;
  };
  return [...slots.map((slot) => markKey(nameOf(labelOf(slot)), { slot, radius: 5.5 })), ...faint];
}

/** @param {Scene} scene */
function errorKeys(scene) {
  const { data, palette, predictions } = scene;
  const { eOut, classes } = palette;
  if (!predictions) return [];
  if (modeOf(data) === "curve") return [residualKey(eOut, eOut)];
  if (modeOf(data) === "surface") return [residualKey(classes[1], classes[0])];
  return mistakesOf(scene).length ? [markKey(t("legend.mistakes"), burst(palette, 7))] : [];
}

/** @type {(scene: Scene) => Key[]} */
export function pictureKeys(scene) {
  const { data, palette, picture, model, target, hasHeat } = scene;
  const { boundary, curve, regions } = picture ?? {};
  const hatched = (regions ?? []).filter(({ kind, rings }) => kind !== "class" && rings.length);
  const showsTarget = target?.boundary || target?.curve;
  return [
    ...pointKeys(scene),
    ...(curve ? [lineKey(t("picture.fit"), fitStyle(palette, { curve }))] : []),
    ...(boundary?.length ? [lineKey(t("picture.boundary"), fitStyle(palette, { boundary }))] : []),
    ...(showsTarget ? [lineKey(t("legend.target"), targetStyle(palette))] : []),
    ...errorKeys(scene),
    ...(model && hasHeat && modeOf(data) === "classify" ? [heatKey(scene)] : []),
    ...[...new Set(hatched.map(({ kind }) => kind))].map(hatchKey),
  ];
}
