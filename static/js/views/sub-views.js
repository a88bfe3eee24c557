// The buttons at the top of a tab, and the one sub-view that they choose.
import { t } from "../i18n.js";
import { model } from "../state/shown.js";
import { changeViewSettings, views as settings } from "../state/store.js";
import { Choice, wordedOptions } from "../ui/controls.js";
import { html } from "../ui/html.js";

/**
 * @param {{tab: string, views: Record<string, import("preact").ComponentType<any>>, fallback?: string,
 *   isReady?: boolean}} props the strings are `<tab>.<view>`, `<tab>.<view>.help` and `<tab>.waiting`
 */
export function SubViews({ tab, views, fallback = Object.keys(views)[0], isReady = !!model.value }) {
  const names = Object.keys(views);
  const open = names.find((name) => name === settings.value[tab]?.view) ?? fallback;
  if (!isReady) return html`<p class="hint" data-testid="${tab}-waiting">${t(`${tab}.waiting`)}</p>`;
  return html`<div class="stack ${tab}-tab">
    <${Choice} label=${t(`tab.${tab}`)} testid=${tab} options=${wordedOptions(tab, names)} value=${open}
      onChange=${(/** @type {string} */ view) => changeViewSettings(tab, { view })} />
    <${views[open]} name=${open} />
  </div>`;
}
