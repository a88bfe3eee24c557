// The one dialog that asks before a press that cannot be taken back.
import { signal } from "@preact/signals";
import { t } from "../i18n.js";
import { Dialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { Button } from "./parts.js";

const asked = signal(/** @type {{warnings: string[], resolve: (isSure: boolean) => void} | null} */ (null));

/** @type {(...warnings: string[]) => Promise<boolean>} */
export const askFirst = (...warnings) =>
  new Promise((resolve) => {
    asked.peek()?.resolve(false);
    asked.value = { warnings, resolve };
  });

/** @param {boolean} isSure */
function reply(isSure) {
  asked.peek()?.resolve(isSure);
  asked.value = null;
}

export const Confirmation = () =>
  asked.value &&
  html`<${Dialog} heading=${t("rooms.sure")} look="room-dialog" onClose=${() => reply(false)}>
    <div class="stack" data-testid="room-warning">${asked.value.warnings.map((text) => html`<p>${text}</p>`)}
      <div class="room-buttons">
        <${Button} name="yes" class="primary" onClick=${() => reply(true)} />
        <${Button} name="no" autofocus onClick=${() => reply(false)} />
      </div>
    </div>
  <//>`;
