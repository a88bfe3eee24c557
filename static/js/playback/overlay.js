// Playback's marks on the plot: the old boundary or curve, pocket's running line, and the point behind the update.
import { withWeights } from "../math/hypothesis.js";
import { pictureOf } from "../math/picture.js";
import { faded } from "../plot/colors.js";
import { paintOutline } from "../plot/paint-model.js";
import { markRadius } from "../plot/paint-points.js";
import { strokeRings } from "../plot/paths.js";
import { frame, frameAt, frameSteps, traces, weightsAt } from "../state/frames.js";
import { placeOf } from "../state/points.js";
import { model, onPlot } from "../state/shown.js";

/** A faint line needs less detail than the boundary itself. */
const GHOST_GRID_SIZE = 48;

/**
 * The rows of X whose updates led to a frame: one for each sub-problem that moved.
 * @param {number} index
 */
function causesOf(index) {
  const step = frameSteps.value[index];
  return traces.value.flatMap((trace) => {
    const at = frameAt(trace, step);
    return trace.step[at] === step ? (trace.point[at] ?? []) : [];
  });
}

/** @type {Overlay} */
export function paintPlayback(plotFrame, { data, palette }) {
  const [index, shown] = [frame.value, model.value];
  if (index === null || !shown) return;
  const { ink, accent, eOut } = palette;
  /** @type {(at: number, color: string) => void} */
  const paintRunning = (at, color) => {
    const running = onPlot(withWeights(shown, weightsAt(at, "running")));
    if (!running) return;
    const outline = pictureOf(running, plotFrame.view, data.inputs, GHOST_GRID_SIZE);
    paintOutline(plotFrame, outline, { color, width: 2 });
  };

  if (index > 0) paintRunning(index - 1, faded(ink, 0.3));
  if (traces.value[0].pocket_weights) paintRunning(index, accent);
  const rows = causesOf(index).filter((row) => row < data.y.length);
  const pixels = rows.map((row) => plotFrame.toPixel(placeOf(data, data, row)));
  strokeRings(plotFrame, pixels, markRadius(plotFrame, 0) * 2.9, { color: eOut, width: 3 });
}
