// The recorded steps of the current run, and which of them is on show.
import { computed, signal } from "@preact/signals";
import { run } from "./trainer.js";

/** One trace for each row of weights in OVA and OVO, else the only one. @param {Trace | null} [trace] */
export const partsOf = (trace) => (trace ? (trace.classifiers ?? [trace]) : []);

export const recorded = computed(() => partsOf(run.value?.answer.trace));

/** A stretch of a long run with every step, which playback has in place of the recorded frames. */
export const closeUp = signal(/** @type {{setup: unknown, traces: Trace[]} | null} */ (null));
export const traces = computed(() =>
  closeUp.value && closeUp.value.setup === run.value?.setup ? closeUp.value.traces : recorded.value,
);

/** The step of each frame. Sub-problems play side by side, by the clock of the longest. @param {Trace[]} all */
export const stepsOf = (all) =>
  all.map(({ step }) => step).reduce((a, b) => (b[b.length - 1] > (a.at(-1) ?? -1) ? b : a), []);
export const frameSteps = computed(() => stepsOf(traces.value));

const chosen = signal(/** @type {{setup: unknown, frame: number} | null} */ (null));

/** The frame on show, or null for the finished model. Any edit of the set-up returns to that. */
export const frame = computed(() => {
  const isCurrent = chosen.value && chosen.value.setup === run.value?.setup && frameSteps.value.length;
  return isCurrent ? (chosen.value?.frame ?? null) : null;
});

/** As `frame`, but among the recorded frames. */
export const recordedFrame = computed(() => {
  const step = frameSteps.value[frame.value ?? -1];
  return frame.value === null ? null : stepsOf(recorded.value).findLastIndex((each) => each <= step);
});

/** @param {number | null} index */
export function showFrame(index) {
  const last = frameSteps.peek().length - 1;
  chosen.value =
    index === null ? null : { setup: run.peek()?.setup, frame: Math.max(0, Math.min(index, last)) };
  if (index === null) closeUp.value = null;
}

/**
 * The last frame of `trace` at or before `step`.
 * @param {Trace} trace
 * @param {number} step
 */
export const frameAt = (trace, step) => trace.step.findLastIndex((recorded) => recorded <= step);

/** @typedef {"kept" | "running"} Which they differ only for pocket */

/** Each trace's weights at a step. @type {(parts: Trace[], step: number, which: Which) => any[]} */
export const rowsAt = (parts, step, which) =>
  parts.map((part) => ((which === "kept" && part.pocket_weights) || part.weights)[frameAt(part, step)]);

/** The weights of a frame, in the shape of the hypothesis. @type {(index: number, which?: Which) => any} */
export function weightsAt(index, which = "kept") {
  const rows = rowsAt(traces.value, frameSteps.value[index], which);
  return run.value?.answer.trace?.classifiers ? rows : rows[0];
}
