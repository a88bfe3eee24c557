// Pinning the current run, which Compare and Repeat both offer.
import { t } from "../../i18n.js";
import { baseOf } from "../../state/learners.js";
import { transformRequest } from "../../state/request.js";
import { learner, transform } from "../../state/store.js";
import { html } from "../../ui/html.js";
import { MOST_PINS, pins, subject, transformOf } from "./pins.js";
import { change } from "./settings.js";

/** @typedef {import("./pins.js").Pin} Pin */

/** A start that was given weight by weight belongs to today's terms and classes. @type {(pin: Pin) => Pin} */
export const withWhatItsStartNeeds = (pin) =>
  Array.isArray(baseOf(pin.learner).init)
    ? { ...pin, transform: transformRequest(transform.value), subject: subject.value }
    : pin;

/** @param {Pin} pin */
const keyOf = (pin) => JSON.stringify([pin.learner, transformRequest(transformOf(pin))]);

/** @param {{onPin?: typeof change}} props */
export function PinButton({ onPin = change }) {
  const current = { learner: learner.value, transform: transformRequest(transform.value) };
  const isPinned = pins.value.some((pin) => keyOf(pin) === keyOf(current));
  const obstacle = isPinned ? "pinned" : pins.value.length === MOST_PINS && "full";
  return html`<button type="button" data-testid="pin" title=${t(`training.pin.${obstacle || "help"}`)} disabled=${!!obstacle}
    onClick=${() => onPin({ pins: [...pins.value, withWhatItsStartNeeds(current)] })}>${t("training.pin")}</button>`;
}
