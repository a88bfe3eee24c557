// Line icons on a 20-unit square.
import { html } from "./html.js";

/** @type {Record<string, string>} */
const PATHS = {
  add: "M10 4v12M4 10h12",
  brush: "M5 6h.01M10 4h.01M15 7h.01M9 10h.01M4 13h.01M14 12h.01M10 16h.01",
  erase: "M8 16h9M3.5 11.5l8-7.5 5 5-7 7H8ZM7 8l5 5",
  move: "M10 2v16M2 10h16M8 4l2-2 2 2M8 16l2 2 2-2M4 8l-2 2 2 2M16 8l2 2-2 2",
  clear: "M4 6h12M8 6V4h4v2M6 6l.7 10h6.6L14 6",
  undo: "M7 4 3 8l4 4M3 8h9a4 4 0 0 1 0 8H9",
  redo: "m13 4 4 4-4 4m4-4H8a4 4 0 0 0 0 8h3",
  plus: "M10 5v10M5 10h10",
  minus: "M5 10h10",
  fit: "M4 8V4h4M12 4h4v4M16 12v4h-4M8 16H4v-4",
  refresh: "M16 4v4h-4M16 8a6.3 6.3 0 1 0 0 4",
  close: "m5 5 10 10M15 5 5 15",
  help: "M7 7.5a3 3 0 1 1 4.5 2.6C10.5 10.7 10 11.2 10 12.5M10 16h.01",
  projector: "M3 4h14v9H3ZM10 13v3M6.5 16.5h7",
  play: "M6 4v12l10-6Z",
  pause: "M7 4v12M13 4v12",
  first: "M5 5v10M15 5v10l-7-5Z",
  previous: "m12 5-5 5 5 5",
  next: "m8 5 5 5-5 5",
  last: "M15 5v10M5 5v10l7-5Z",
  download: "M10 3v10M6 9l4 4 4-4M4 17h12",
  upload: "M10 13V3M6 7l4-4 4 4M4 17h12",
  more: "M4 10h.01M10 10h.01M16 10h.01",
  enlarge: "M12 4h4v4M16 4l-5 5M8 16H4v-4M4 16l5-5",
  shrink: "M16 8h-4V4M12 8l5-5M4 12h4v4M8 12l-5 5",
  share: "M10 12V3M7 6l3-3 3 3M6 9H4v8h12V9h-2",
  swap: "M4 7h12l-3-3M16 13H4l3 3",
  check: "m4 10 4 4 8-8",
};

/** @param {{name: string}} props */
export function Icon({ name }) {
  return html`<svg class="icon icon-${name}" viewBox="0 0 20 20" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
}

/** @param {{icon: string, label: string, [attribute: string]: unknown}} props */
export function IconButton({ icon, label, ...attributes }) {
  return html`<button type="button" class="icon-button" aria-label=${label} title=${label} ...${attributes}>
    <${Icon} name=${icon} />
  </button>`;
}
