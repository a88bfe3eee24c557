// Replays the training of the opening example once, until the student does anything at all.
import { batch, effect, untracked } from "@preact/signals";
import { frame, frameSteps, showFrame } from "./frames.js";
import { isOpening, prefersStillness } from "./interface.js";

const FIRST_FRAME_MS = 900;
const FRAME_MS = 600;
const TOUCHES = ["pointerdown", "keydown", "wheel", "hashchange", "paste", "drop"];

export function playOpening() {
  if (prefersStillness()) return;
  const ended = new AbortController();
  let timer = 0;

  function end() {
    ended.abort();
    clearTimeout(timer);
    stopWaiting();
    batch(() => {
      showFrame(null);
      isOpening.value = false;
    });
  }

  function advance() {
    const next = (frame.peek() ?? Infinity) + 1;
    if (next >= frameSteps.peek().length - 1) return end();
    showFrame(next);
    timer = setTimeout(advance, FRAME_MS);
  }

  // It starts as the answer arrives, so the finished line is never seen first.
  const stopWaiting = effect(() => {
    if (timer || !frameSteps.value.length) return;
    timer = setTimeout(advance, FIRST_FRAME_MS);
    untracked(() => showFrame(0));
    isOpening.value = true;
  });
  for (const type of TOUCHES) addEventListener(type, end, { capture: true, signal: ended.signal });
}
