// The image behind a point, in the plot's readout.
import { useEffect } from "preact/hooks";
import { t } from "../i18n.js";
import { pointDetail } from "../state/interface.js";
import { html } from "../ui/html.js";

const SIDE = 8;
const DARKEST = 16;

/** @param {{pixels: string, label: string}} props one character a pixel, in base 17 */
function Digit({ pixels, label }) {
  const squares = [...pixels].map((pixel, at) => ({
    x: at % SIDE,
    y: Math.floor(at / SIDE),
    opacity: Number.parseInt(pixel, DARKEST + 1) / DARKEST,
  }));
  return html`<svg class="digit" data-testid="digit" viewBox="0 0 ${SIDE} ${SIDE}" role="img" aria-label=${t("lessons.digit", { label })}>
    ${squares.map((square) => html`<rect width="1" height="1" ...${square} />`)}
  </svg>`;
}

/**
 * Images are found by their features, so a point that was added or moved has none, and points
 * that are carried into the playground keep theirs.
 * @param {import("./catalog.js").PointSet | undefined} points
 */
export function useImages(points) {
  useEffect(() => {
    if (!points?.images) return;
    const { X, y, images, labels } = points;
    const rows = new Map(X.map((x, row) => [`${x} ${y[row]}`, row]));
    pointDetail.value = (x, slot) => {
      const pixels = images[rows.get(`${x} ${slot}`) ?? -1];
      return pixels && html`<${Digit} pixels=${pixels} label=${labels?.[slot] ?? slot} />`;
    };
  }, [points]);
}
