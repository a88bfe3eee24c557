import { useCallback } from "preact/hooks";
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
  return html`<${Canvas} paint=${useCallback(paint, [subject])} ...${attributes} />`;
}
