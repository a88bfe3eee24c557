// Turns scaling on when rounding spoils a polynomial in the student's units. The curves on offer stay the same.
import { effect, untracked } from "@preact/signals";
import { edit, handWeights } from "./store.js";
import { isSettled, run } from "./trainer.js";

export function scaleWhenNeeded() {
  /** The columns that were last scaled. Undo takes `autoScale` back too, and must not set it off again. @type {unknown} */
  let scaledFor;
  effect(() => {
    if (!run.value || !isSettled.value || handWeights.value) return;
    const { data, transform } = run.value.setup;
    const isSpoilt = run.value.answer.notes.some(({ params }) => params.cause === "rounding");
    if (!isSpoilt || transform.terms || transform.autoScale || scaledFor === data.columns) return;
    scaledFor = data.columns;
    untracked(() => edit({ transform: { ...transform, scale: true, autoScale: "on" } }));
  });
}
