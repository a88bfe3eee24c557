// What an embedded page has in place of the navigation.
import { useState } from "preact/hooks";
import { t } from "../i18n.js";
import { announce } from "../state/interface.js";
import { canUndo } from "../state/store.js";
import { Button } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icons.js";
import { addressOf } from "./link.js";
import { makeFragment, useFragment } from "./use-fragment.js";

/** The link's address is updated after a delay, so it may lack the last edit. @param {MouseEvent} event */
async function openNewest(event) {
  if (!canUndo.peek()) return;
  event.preventDefault();
  const fragment = await makeFragment();
  if (fragment) open(addressOf(fragment), "_blank", "noopener");
  else announce(t("embed.too-large"), "error");
}

export default function EmbedBar() {
  const [showsControls, setShowsControls] = useState(false);
  const fragment = useFragment(150) ?? location.hash.slice(1);
  return html`<div class="embed-bar">
    <${Button} words="embed.controls" class="embed-controls" data-testid="embed-controls" aria-pressed=${showsControls}
       onClick=${() => setShowsControls(!showsControls)} />
    <a href=${addressOf(fragment)} target="_blank" rel="noopener" data-testid="embed-open" title=${t("embed.open.help")} onClick=${openNewest}>
      <${Icon} name="fit" />${t("embed.open")}
    </a>
  </div>`;
}
