// The list of those who may join: pasted or from a file, read by the server, and shown before it is used.
import { useState } from "preact/hooks";
import { t } from "../i18n.js";
import { FileButton } from "../ui/file-button.js";
import { html } from "../ui/html.js";
import { write } from "./outbox.js";
import { Button, Field } from "./parts.js";
import { fetchFromRoom, snapshot } from "./room.js";

/** @typedef {{source: Blob, roster: {student_id: string, name: string | null}[], columns: string[], column: string,
 *   without_id: string[]}} Reading */

const EXAMPLES = 3;

/** @param {Pick<TabProps, "run">} props */
export function Roster({ run }) {
  const [pasted, setPasted] = useState("");
  const [reading, setReading] = useState(/** @type {Reading | null} */ (null));
  /** @type {(source: Blob, column?: string) => unknown} */
  const read = (source, column) =>
    run(async () => {
      const path = `roster${column ? `?column=${encodeURIComponent(column)}` : ""}`;
      setReading({ ...(await fetchFromRoom(path, { method: "POST", body: source })), source });
    });
  /** @param {Reading["roster"] | null} roster */
  const use = (roster) =>
    run(async () => {
      if (!(await write("", { roster }))) return;
      setReading(null);
      setPasted("");
    });
  /** The page would open a dropped file as points. @param {DragEvent} event */
  function drop(event) {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    read(file);
  }
  if (reading) {
    const { source, roster, columns, column, without_id: others } = reading;
    const examples = roster.slice(0, EXAMPLES).map((each) => `${each.student_id} ${each.name ?? ""}`.trim());
    return html`<p data-testid="room-roster-read">${t("rooms.rosterRead", { count: roster.length, examples: examples.join("; ") })}</p>
      ${others.length > 0 && html`<p class="note warning">${t("rooms.withoutId", { names: others.join("; ") })}</p>`}
      <div class="room-line">
        ${
          columns.length > 1 &&
          html`<${Field} name="idColumn" tag="select" value=${column} onInput=${(/** @type {string} */ name) => read(source, name)}>
            ${columns.map((name) => html`<option value=${name}>${name}</option>`)}<//>`
        }
        <${Button} name="useRoster" class="primary" onClick=${() => use(roster)} />
        <${Button} name="no" onClick=${() => setReading(null)} />
      </div>`;
  }
  const hasRoster = snapshot.value?.has_roster;
  return html`<p class="muted">${t(hasRoster ? "rooms.roster.inUse" : "rooms.roster.none")}</p>
    <${Field} name="paste" tag="textarea" rows="3" value=${pasted} onInput=${setPasted} onDrop=${drop} />
    <div class="room-buttons">
      <${Button} name="readRoster" disabled=${!pasted.trim()} onClick=${() => read(new Blob([pasted]))} />
      <${FileButton} words="rooms.loadRoster" testid="room-loadRoster-file" onFiles=${(/** @type {File[]} */ [file]) => read(file)} />
      ${hasRoster && html`<${Button} name="dropRoster" onClick=${() => use(null)} />`}
    </div>`;
}
