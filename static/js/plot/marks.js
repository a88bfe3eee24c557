// The course's marks. Shape carries the class as well as colour.
import { html } from "../ui/html.js";
import { faded } from "./colors.js";

export const CLASS_GLYPHS = ["×", "○", "□", "◇", "△", "☆"];

const CIRCLE = 1;
/** Outlines of radius 1, for SVG and canvas alike. */
const OUTLINES = [
  "M-.85-.85.85.85M.85-.85-.85.85",
  "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0Z",
  "M-.88-.88H.88V.88H-.88Z",
  "M0-1.2 1.1 0 0 1.2-1.1 0Z",
  "M0-1.15 1.12.85H-1.12Z",
  "M0-1.3.36-.47 1.24-.4.58.2.76 1.08 0 .62-.76 1.08-.58.2-1.24-.4-.36-.47Z",
  // Not a class: the burst behind a mistake.
  `M${Array.from({ length: 16 }, (_, corner) => {
    const [angle, reach] = [(corner * Math.PI) / 8, corner % 2 ? 0.88 : 1.25];
    return `${reach * Math.sin(angle)} ${reach * Math.cos(angle)}`;
  })}Z`,
];

/** @param {{slot: number}} props */
export function Mark({ slot }) {
  return html`<svg class="mark class-${slot}" viewBox="-1.6 -1.6 3.2 3.2" aria-hidden="true">
    <path d=${OUTLINES[slot]} />
  </svg>`;
}

/** A class's name, else its mark, as plain text. @type {(labels: string[] | null, slot: number) => string} */
export const className = (labels, slot) => labels?.[slot] || CLASS_GLYPHS[slot];

/**
 * A class's mark, with its name if it has one.
 * @param {string[] | null} labels
 * @param {number} slot
 */
export function classLabel(labels, slot) {
  return html`<span class="class-label">
    <${Mark} slot=${slot} /><span class=${labels?.[slot] ? "" : "unseen"}>${className(labels, slot)}</span>
  </span>`;
}

/**
 * The style of what lies behind a mistake. It is solid and spiked, unlike any class's mark.
 * @param {Palette} palette
 * @param {number} radius
 */
export const burst = ({ mistake, eOut }, radius) => ({
  slot: OUTLINES.length - 1,
  radius,
  stroke: eOut,
  fill: mistake,
  thin: true,
});

const sprites = /** @type {Map<string, HTMLCanvasElement>} */ (new Map());
const MOST_SPRITES = 600;

/**
 * Stamping a small image is many times quicker than stroking a path, which counts at 10,000 points.
 * @param {number} shape
 * @param {number} radius in device pixels
 * @param {{strokeStyle: string, fillStyle: string, lineWidth: number}} style the width is a share of the radius
 */
function spriteOf(shape, radius, style) {
  const key = `${shape} ${radius} ${style.strokeStyle} ${style.fillStyle} ${style.lineWidth}`;
  const known = sprites.get(key);
  if (known) return known;
  if (sprites.size > MOST_SPRITES) sprites.clear();
  const sprite = document.createElement("canvas");
  sprite.width = sprite.height = 2 * Math.ceil(radius * 1.6);
  const context = /** @type {CanvasRenderingContext2D} */ (sprite.getContext("2d"));
  const outline = new Path2D(OUTLINES[shape]);
  context.setTransform(radius, 0, 0, radius, sprite.width / 2, sprite.height / 2);
  Object.assign(context, { ...style, lineCap: "round", lineJoin: "round" });
  context.fill(outline);
  context.stroke(outline);
  sprites.set(key, sprite);
  return sprite;
}

/**
 * A function that paints one kind of mark at a pixel. The context may be scaled and moved, but not turned.
 * @param {Pen} pen
 * @param {{slot?: number, radius: number, stroke?: string, fill?: string, thin?: boolean}} style
 *   a class slot, or colours for a dot
 * @returns {(pixel: number[]) => void}
 */
export function stamp({ context, palette }, { slot = CIRCLE, radius, stroke, fill, thin }) {
  const { a: ratio } = context.getTransform();
  const [strokeStyle, fillStyle] = [stroke ?? palette.classes[slot], fill ?? faded(palette.paper, 0.85)];
  const sprite = spriteOf(slot, radius * ratio, { strokeStyle, fillStyle, lineWidth: thin ? 0.13 : 0.42 });
  const size = sprite.width / ratio;
  /** @param {number} centre */
  const corner = (centre) => Math.round((centre - size / 2) * ratio) / ratio;
  return ([across, down]) => context.drawImage(sprite, corner(across), corner(down), size, size);
}

/** A `stamp` for each class slot. @type {(pen: Pen, style: Parameters<typeof stamp>[1]) => ReturnType<typeof stamp>[]} */
export const classStamps = (pen, style) =>
  pen.palette.classes.map((_, slot) => stamp(pen, { ...style, slot }));
