import { frameOf } from "../plot/frame.js";
import { paintScene } from "../plot/scene.js";
import { Canvas } from "./canvas.js";
import { html } from "./html.js";
import { palette } from "./palette.js";

/**
 * A small plot without axes. It is repainted when `subject` changes, or a signal that `sceneOf` reads.
 * @param {{sceneOf: () => Omit<Scene, "palette"> | null, subject?: unknown, [attribute: string]: unknown}} props
 */
export function SmallScene({ sceneOf, subject = sceneOf, ...attributes }) {
  /** @type {Paint} */
  function paint(context, size) {
    const scene = sceneOf();
    if (scene) paintScene(context, size, { ...scene, palette: palette.value, isSmall: true });
  }
  return html`<${Canvas} paint=${paint} dependencies=${[subject]} ...${attributes} />`;
}

/** A canvas that shows `view`, and is painted in data units. @param {{view: View, paint: Painter, [attribute: string]: unknown}} props */
export function ViewCanvas({ view, paint, ...attributes }) {
  /** @type {Paint} */
  const paintFramed = (context, size) => paint(frameOf(context, view, size, palette.value));
  return html`<${Canvas} paint=${paintFramed} ...${attributes} />`;
}
