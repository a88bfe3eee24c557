// What an embedded page has in place of the navigation.
import { useState } from "preact/hooks";
import { t } from "../i18n.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icons.js";
import { addressOf } from "./link.js";
import { useFragment } from "./use-fragment.js";

export default function EmbedBar() {
  const [showsControls, setShowsControls] = useState(false);
  // Work that has outgrown a link cannot come along, so the full page starts where the frame did.
  const fragment = useFragment(150) ?? location.hash.slice(1);
  return html`<div class="embed-bar">
    <button type="button" class="embed-controls" data-testid="embed-controls" aria-pressed=${showsControls}
      title=${t("embed.controls.help")} onClick=${() => setShowsControls(!showsControls)}>${t("embed.controls")}</button>
    <a href=${addressOf(fragment)} target="_blank" rel="noopener" data-testid="embed-open" title=${t("embed.open.help")}>
      <${Icon} name="fit" />${t("embed.open")}
    </a>
  </div>`;
}
