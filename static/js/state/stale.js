// Marks a result that has belonged to an earlier set-up for long enough to mislead.
import { computed, effect } from "@preact/signals";
import { isStale } from "./interface.js";
import { pendingPreset } from "./presets.js";
import { trained } from "./shown.js";
import { run, setup } from "./trainer.js";

const PATIENCE_MS = 400;

const isBehind = computed(
  () => trained.value !== null && (trained.value.setup !== setup.value || pendingPreset.value !== null),
);

// A drag is always a little behind, so each answer starts the wait anew. Only catching up lifts the mark.
effect(() => {
  if (!isBehind.value || !run.value) {
    isStale.value = false;
    return;
  }
  const timer = setTimeout(() => {
    isStale.value = true;
  }, PATIENCE_MS);
  return () => clearTimeout(timer);
});
