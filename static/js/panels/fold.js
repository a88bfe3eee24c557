// The button that unfolds a part of the page, and a panel of the set-up with such a button.
import { t } from "../i18n.js";
import { isUnfolded, setUnfolded } from "../state/folds.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icons.js";

/** @typedef {import("../state/folds.js").Fold} Fold */

/** @param {{name: Fold, icon?: string}} props with an `icon`, the words are for screen readers alone */
export function FoldButton({ name, icon }) {
  const isOpen = isUnfolded(name);
  return html`<button type="button" class="quiet ${icon ? "icon-button" : "fold"}" aria-expanded=${isOpen}
    data-testid="${isOpen ? "fold" : "open"}-${name}" title=${t(`fold.${name}.help`)} onClick=${() => setUnfolded(name, !isOpen)}>
    <${Icon} name=${icon ?? "next"} /><span class=${icon && "unseen"}>${t(`fold.${name}`)}</span>
  </button>`;
}

/**
 * @param {{name: Fold, aside?: unknown, folded: unknown, children: unknown}} props
 *   the children are always on show, and `folded` once it is asked for
 */
export function Panel({ name, aside, folded, children }) {
  return html`<section class="panel">
    <div class="panel-head"><h2>${t(`${name}.name`)}</h2>${aside}</div>
    ${children}
    <${FoldButton} name=${name} />
    ${isUnfolded(name) && folded}
  </section>`;
}
