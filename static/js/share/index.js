// The Share dialog.

import { useRef, useState } from "preact/hooks";
import { BASE, IS_LOCAL } from "../api.js";
import { saveWorkspace } from "../export/files.js";
import { language, t } from "../i18n.js";
import { openPlace } from "../lessons/address.js";
import { isInLessons, isPractising, route } from "../state/interface.js";
import { Button, Checkbox, worded } from "../ui/controls.js";
import { CopyButton } from "../ui/copy.js";
import { Dialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { useLoaded } from "../ui/use-loaded.js";
import { addressOf } from "./link.js";
import { QR_CAPACITY, QrCode } from "./qr.js";
import { useFragment } from "./use-fragment.js";

export { openLink } from "./open.js";

/** Chat and mail programs may cut a longer link. */
const SAFE_LENGTH = 2000;

/** @param {FocusEvent & {currentTarget: HTMLTextAreaElement}} event */
const selectAll = ({ currentTarget }) => currentTarget.select();

/** @param {{name: "link" | "embed", text: string, look?: string}} props */
function Copyable({ name, text, look }) {
  const box = useRef(null);
  return html`<textarea ref=${box} class="share-text" readonly rows="3" data-testid="share-${name}" value=${text}
      aria-label=${t(`share.${name}`)} title=${t(`share.${name}.help`)} onFocus=${selectAll}></textarea>
    <${CopyButton} box=${box} class=${look} data-testid="copy-${name}" label=${t(`share.${name}.copy`)} />`;
}

/** @param {{name: string, params?: Record<string, unknown>}} props */
const Warning = ({ name, params }) =>
  html`<p class="note warning" data-testid="share-${name}">${t(`share.${name}`, params)}</p>`;

function SaveInstead() {
  return html`<${Button} words="share.save" icon="download" data-testid="share-save" onClick=${saveWorkspace} />`;
}

/** Whether the server forbids other sites to frame the page. */
async function refusesFrames() {
  const response = await fetch(BASE, { method: "HEAD" }).catch(() => null);
  return /frame-ancestors '(self|none)'\s*(;|$)/.test(response?.headers.get("content-security-policy") ?? "");
}

/** @param {{fragment: string}} props */
function Embedding({ fragment }) {
  const { value: isRefused } = useLoaded(refusesFrames, []);
  const source = addressOf(fragment, "?embed").replaceAll("&", "&amp;");
  const snippet = `<iframe title="Linear Lab" width="900" height="600" style="max-width: 100%; border: 1px solid #ccc" loading="lazy" src="${source}"></iframe>`;
  return html`<details class="share-embedding">
    <summary title=${t("share.embed.help")} data-testid="share-embedding">${t("share.embed")}</summary>
    <div class="stack">
      <p class="muted">${t("share.embed.about")}</p>
      <${Copyable} name="embed" text=${snippet} />
      ${isRefused && html`<${Warning} name="framing" />`}
    </div>
  </details>`;
}

/** @param {{fragment: string}} props */
function Link({ fragment }) {
  const address = addressOf(fragment);
  const count = address.length.toLocaleString(language.value);
  const fitsCode = address.length <= QR_CAPACITY;
  const isLong = address.length > SAFE_LENGTH;
  return html`<div class="share-link">
      <div class="stack">
        <p>${t(isPractising.value ? "practice.share" : isInLessons.value ? "share.lesson" : "share.about")}</p>
        <${Copyable} name="link" text=${address} look="primary" />
        ${IS_LOCAL && html`<${Warning} name="localhost" params=${{ host: BASE.hostname }} />`}
        ${isLong && html`<${Warning} name=${fitsCode ? "long" : "no-code"} params=${{ count }} /><${SaveInstead} />`}
      </div>
      ${fitsCode && html`<${QrCode} address=${address} />`}
    </div>
    ${!fragment.startsWith("/") && html`<${Embedding} fragment=${fragment} />`}`;
}

/** @param {{onClose: () => void}} props */
export default function ShareDialog({ onClose }) {
  const ofWorkspace = useFragment(200);
  const [isAtStep, setAtStep] = useState(false);
  const place = openPlace.value;
  // A later step, like the points or the prediction, would give the answer away.
  const ofLesson = place ? `/lessons/${place.id}/${isAtStep ? place.step : 0}` : "/lessons";
  const fragment = isPractising.value ? route.value : isInLessons.value ? ofLesson : ofWorkspace;
  return html`<${Dialog} heading=${t("header.share")} look="share" onClose=${onClose}>
    ${fragment === undefined && html`<p class="muted" aria-busy="true">${t("share.making")}</p>`}
    ${fragment === null && html`<div class="stack"><${Warning} name="too-large" /><${SaveInstead} /></div>`}
    ${
      Boolean(place?.step) &&
      html`<${Checkbox} testid="share-step" ...${worded("share.step")} checked=${isAtStep} onChange=${setAtStep} />`
    }
    ${fragment && html`<${Link} fragment=${fragment} />`}
  <//>`;
}
