// Each residual of a curve as the side of a square, so that E_in is their mean area.
import { faded } from "../plot/colors.js";
import { strokePath } from "../plot/paths.js";

/** @type {Overlay} */
export function paintSquares(frame, { data, predictions, heldOut, palette }) {
  if (!predictions || data.task !== "regression" || data.inputs !== 1) return;
  frame.context.fillStyle = faded(palette.eOut, 0.16);
  data.X.forEach(([x], row) => {
    if (heldOut?.has(row)) return;
    const [across, down] = frame.toPixel([x, data.y[row]]);
    const side = frame.toPixel([x, Number(predictions[row])])[1] - down;
    const square = new Path2D();
    // To the left above the line and to the right below it, which keeps clear of a rising line.
    square.rect(across, down, -side, side);
    frame.context.fill(square);
    strokePath(frame, square, { color: faded(palette.eOut, 0.8), width: 1 });
  });
}
