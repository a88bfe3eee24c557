// Moves through the frames of the trace. It asks nothing of the server.
import { computed, signal } from "@preact/signals";
import { clamp } from "../math/numbers.js";
import { frame, frameSteps, showFrame } from "../state/frames.js";

const SLOWEST_RATE = 1.5;
const FASTEST_RATE = 20;
const USUAL_SECONDS = 12;

export const isPlaying = signal(false);
export const speed = signal(1);
/** How much of the frame's time has passed, from 0 to 1, while playing. */
export const phase = signal(0);
export const lastFrame = computed(() => Math.max(frameSteps.value.length - 1, 0));
export const position = computed(() => frame.value ?? lastFrame.value);

/** Frames a second: a short run is slow enough to follow, and a long one still ends soon. */
export const rate = computed(
  () => speed.value * clamp(lastFrame.value / USUAL_SECONDS, [SLOWEST_RATE, FASTEST_RATE]),
);

let animation = 0;

export function pause() {
  cancelAnimationFrame(animation);
  isPlaying.value = false;
}

/** @param {number | null} index null for the finished model */
export function goTo(index) {
  pause();
  showFrame(index);
}

/** The step after the last frame leaves playback. @param {number} frames */
export function stepBy(frames) {
  const index = position.peek() + frames;
  goTo(index > lastFrame.peek() ? null : index);
}

export function play() {
  if (!lastFrame.peek()) return;
  if (position.peek() === lastFrame.peek()) showFrame(0);
  isPlaying.value = true;
  let progress = position.peek();
  let before = performance.now();
  /** @param {number} now */
  function advance(now) {
    // After a spell in a hidden tab, go on from where it was.
    progress += (clamp(now - before, [0, 200]) / 1000) * rate.peek();
    before = now;
    const hasEnded = frame.peek() === null || progress >= lastFrame.peek() + 1;
    if (hasEnded) return goTo(null);
    if (Math.floor(progress) !== frame.peek()) showFrame(Math.floor(progress));
    phase.value = progress % 1;
    animation = requestAnimationFrame(advance);
  }
  animation = requestAnimationFrame(advance);
}

export const togglePlaying = () => (isPlaying.peek() ? pause() : play());
