// E_val, between E_in and E_out.
import { computed } from "@preact/signals";
import { assess } from "../math/errors.js";
import { pickRows } from "../state/points.js";
import { fullyTrained, inSample, model, source, trained, validationRows } from "../state/shown.js";
import { data, validation } from "../state/store.js";
import { html } from "../ui/html.js";

/** Folds score the training, and not weights that are played back or set by hand. A moving drag skips them. */
export const eVal = computed(() => {
  if (!trained.value || !model.value) return null;
  if (validation.value?.folds) return source.value === "learned" ? fullyTrained.value?.answer.e_val : null;
  if (!validationRows.value.length) return null;
  const isExact = source.value === "learned" && trained.value.setup.data === data.value;
  return isExact
    ? trained.value.answer.e_val
    : assess(model.value, pickRows(data.value, validationRows.value)).errors;
});

/** @param {{Score: import("preact").ComponentType<any>}} props the card that E_in and E_out have */
export default function ValidationScore({ Score }) {
  const count = validationRows.value.length || inSample.value.y.length;
  return html`<${Score} side="val" errors=${eVal.value} count=${count} />`;
}
