// The link that opens a room as one person. Saving it is a step, since a browser may clear its storage.
import { computed, signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n.js";
import { Code } from "../share/qr.js";
import { readStored, writeStored } from "../state/storage.js";
import { download } from "../ui/download.js";
import { html } from "../ui/html.js";
import { findMachine, linkTo } from "./invitation.js";
import { keyFor } from "./memberships.js";
import { Button, Copyable } from "./parts.js";
import { seat, snapshot } from "./room.js";

/** It holds even where nothing can be stored. */
const justSaved = signal("");

export const isLinkSaved = computed(
  () => justSaved.value === seat.value?.secret || readStored(keyFor("link-saved", seat.value)) === true,
);

export function noteLinkSaved() {
  writeStored(keyFor("link-saved", seat.peek()), true);
  justSaved.value = seat.peek()?.secret ?? "";
}

/** @param {{secret: string, about: string, onCopy?: () => void}} props */
export function ShownLink({ secret, about, onCopy }) {
  const link = linkTo(snapshot.value?.code ?? "", secret);
  return html`<div class="room-private">
    <${Code} address=${link} testid="room-private-qr" />
    <div class="stack" onClick=${onCopy} onCopy=${onCopy}><p>${about}</p><${Copyable} text=${link} testid="room-private-link" /></div>
  </div>`;
}

/** The link is not in the document until it is asked for, and a download never puts it on the projector. */
export function PrivateLink() {
  const [isShown, setShown] = useState(false);
  useEffect(() => void findMachine(), []);
  const [{ code = "", secret = "" }, { title, role }] = [seat.value ?? {}, snapshot.value ?? {}];
  const about = t(`rooms.private.${role}`);
  function save() {
    const text = `${title}\n${about}\n\n${linkTo(code, secret)}\n`;
    download(`linear-lab-${code}-${role}.txt`, new Blob([text], { type: "text/plain" }));
    noteLinkSaved();
  }
  return html`<div class="room-buttons">
      <${Button} name="saveLink" icon=${isLinkSaved.value ? "check" : "download"} class=${isLinkSaved.value ? "" : "primary"} onClick=${save} />
      <${Button} name="private" aria-pressed=${isShown} onClick=${() => setShown(!isShown)} />
    </div>
    ${isShown && html`<${ShownLink} ...${{ secret, about }} onCopy=${noteLinkSaved} />`}`;
}
