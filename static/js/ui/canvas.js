// A canvas that fits its box, is sharp at any pixel ratio, and repaints when a signal that it reads changes.
import { effect, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { html } from "./html.js";

/** @typedef {(context: CanvasRenderingContext2D, size: Size) => void} Paint */

/**
 * The size of an element in CSS pixels, as a signal.
 * @param {{current: Element | null}} element
 */
export function useSize(element) {
  const size = useSignal({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      size.value = { width: contentRect.width, height: contentRect.height };
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return size;
}

/**
 * @param {{paint: Paint, dependencies?: unknown[], label?: string, isOpaque?: boolean, [attribute: string]: unknown}} props
 *   `paint` works in CSS pixels; the stylesheet must give the canvas a width and a height or aspect ratio.
 *   A new `paint` is taken up when `dependencies` change
 */
export function Canvas({ paint, dependencies = [paint], label, isOpaque = false, ...attributes }) {
  const element = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const size = useSize(element);
  useLayoutEffect(
    () =>
      effect(() => {
        const canvas = element.current;
        const context = canvas?.getContext("2d", { alpha: !isOpaque });
        const [width, height] = [size.value.width, size.value.height].map((side) =>
          Math.round(side * devicePixelRatio),
        );
        if (!canvas || !context || !width || !height) return;
        if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
        // Back to the blank state that the last painting saved. `reset` would need Safari 17.2.
        context.restore();
        context.save();
        context.beginPath();
        context.clearRect(0, 0, width, height);
        context.scale(devicePixelRatio, devicePixelRatio);
        paint(context, { width: width / devicePixelRatio, height: height / devicePixelRatio });
      }),
    dependencies,
  );
  const naming = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  return html`<canvas ref=${element} ...${naming} ...${attributes}></canvas>`;
}
