import { useRef } from "preact/hooks";
import { Button } from "./controls.js";
import { html } from "./html.js";

/**
 * A button that opens the file chooser, and takes a drop too.
 * @param {{words: string, testid: string, onFiles: (files: File[]) => void, look?: string, multiple?: boolean, accept?: string}} props
 */
export function FileButton({ words, testid, onFiles, look, ...chooser }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  /** @param {FileList | null | undefined} list */
  const take = (list) => list?.length && onFiles([...list]);
  /** @param {Event & {currentTarget: HTMLInputElement}} event */
  function onChange({ currentTarget }) {
    take(currentTarget.files);
    currentTarget.value = ""; // The same file may be chosen again, once it is mended.
  }
  /** @param {DragEvent} event */
  function onDrop(event) {
    event.preventDefault();
    take(event.dataTransfer?.files);
  }
  return html`<${Button} words=${words} icon="upload" class=${look} data-testid="${testid}-button" onClick=${() => input.current?.click()} onDrop=${onDrop} />
    <input ref=${input} type="file" hidden data-testid=${testid} onChange=${onChange} ...${chooser} />`;
}
