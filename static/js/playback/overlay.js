// Playback's marks on the plot: the old boundary, pocket's running line, and the point behind the update.
import { withWeights } from "../math/hypothesis.js";
import { boundaryOf } from "../math/picture.js";
import { faded } from "../plot/colors.js";
import { markRadius } from "../plot/paint-points.js";
import { strokeLines, strokeRings } from "../plot/paths.js";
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
export function paintPlayback(context, plotFrame, { data, palette }) {
  const [index, shown] = [frame.value, model.value];
  if (index === null || !shown) return;
  const { ink, accent, eOut } = palette;
  /** @param {number} at */
  const runningLine = (at) => {
    const running = onPlot(withWeights(shown, weightsAt(at, "running")));
    return running ? boundaryOf(running, plotFrame.view, GHOST_GRID_SIZE) : [];
  };

  if (index > 0)
    strokeLines(context, plotFrame, runningLine(index - 1), { color: faded(ink, 0.3), width: 2 });
  if (traces.value[0].pocket_weights)
    strokeLines(context, plotFrame, runningLine(index), { color: accent, width: 2 });
  const rows = causesOf(index).filter((row) => row < data.y.length);
  const pixels = rows.map((row) => plotFrame.toPixel(placeOf(data, data, row)));
  strokeRings(context, palette, pixels, markRadius(plotFrame, 0) * 2.9, { color: eOut, width: 3 });
}
