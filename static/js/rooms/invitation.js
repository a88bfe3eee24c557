// The way into a room: its code and link, at an address that other devices can reach.
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { BASE, IS_LOCAL } from "../api.js";
import { t } from "../i18n.js";
import { LargeCode } from "../share/qr.js";
import { setterOf } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { Button, Copyable, Field } from "./parts.js";
import { fetchFromRoom, isSelfPaced, members, snapshot } from "./room.js";

/** The name by which other devices reach the server. */
const host = signal(BASE.hostname);
const machine = signal(/** @type {{addresses: string[], listening: boolean} | null} */ (null));

export async function findMachine() {
  if (!IS_LOCAL || machine.peek() || snapshot.peek()?.role !== "teacher") return;
  const found = await fetchFromRoom("addresses").catch(() => null);
  machine.value = found;
  if (found?.listening && found.addresses.length) host.value = found.addresses[0];
}

/** All of it is in the fragment, which a browser never sends. @param {string[]} parts */
export function linkTo(...parts) {
  const link = new URL(`#/room/${parts.join("/")}`, BASE);
  link.hostname = host.value;
  return link.href;
}

function OwnAddress() {
  if (!machine.value) return null;
  const { addresses, listening } = machine.value;
  if (!listening)
    return html`<p class="note warning" data-testid="room-not-listening">${t("rooms.notListening", { address: addresses[0] ?? "…" })}</p>`;
  return html`<${Field} name="address" list="room-addresses" value=${host.value} onInput=${setterOf(host)} />
    <datalist id="room-addresses">${addresses.map((address) => html`<option value=${address}></option>`)}</datalist>
    ${!addresses.length && html`<p class="note warning">${t("rooms.noAddress")}</p>`}`;
}

/** @param {{ownsScreen: boolean, onClose: () => void}} props */
export function Invitation({ ownsScreen, onClose }) {
  useEffect(() => void findMachine(), []);
  const { code = "", title = "" } = snapshot.value ?? {};
  const link = linkTo(code);

  return html`<${LargeCode} address=${link} ...${{ ownsScreen, onClose }} heading=${title} look="room-door">
    <div class="stack">
      <p class="room-invitation">${t("rooms.scan")}</p>
      <p class="room-code" data-testid="room-code">${code}</p>
      <p class="room-count" role="status">${t("rooms.present", { count: members.value.length })}</p>
      <${Copyable} text=${link} testid="room-link"><${Button} name=${isSelfPaced.value ? "posted" : "begin"} data-testid="room-begin" class="primary" autofocus onClick=${onClose} /><//>
      <${OwnAddress} />
    </div>
  <//>`;
}
