// Hooks that tie a view to the window, the plot and the server.
import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { newestOnly, pause, post } from "../api.js";
import { overlays } from "../state/interface.js";

/** Listens on the window while the view is open. @type {(types: string[], listener: (event: any) => unknown, capture?: boolean) => void} */
export function useListener(types, listener, capture = false) {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const closed = new AbortController();
    for (const type of types)
      addEventListener(type, (event) => latest.current(event), { capture, signal: closed.signal });
    return () => closed.abort();
  }, []);
}

/**
 * Draws over the plot while the view is open.
 * @param {Overlay} painter repainted whenever a signal that it reads changes
 * @param {unknown[]} dependencies when to take up a new painter
 */
export function useOverlay(painter, dependencies = [painter]) {
  useEffect(() => {
    overlays.value = [...overlays.peek(), painter];
    return () => {
      overlays.value = overlays.peek().filter((other) => other !== painter);
    };
  }, dependencies);
}

/**
 * The server's answer to a request that follows the points: one in flight, then the newest.
 * @param {() => {route: string, body: object, pauseMs?: number} | null} request null asks for nothing;
 *   `pauseMs` holds back the one after it
 * @param {unknown[]} dependencies when to ask again
 * @returns {{answer: any, error: unknown, request: any, isCurrent: boolean}} `request` is the one answered
 */
export function useAnswer(request, dependencies) {
  const outcome = useSignal(/** @type {{answer: any, error: unknown, request: any} | null} */ (null));
  const wanted = useMemo(request, dependencies);
  const ask = useMemo(
    () =>
      newestOnly(async (/** @type {typeof wanted} */ request, unwanted) => {
        try {
          outcome.value = request && {
            answer: await post(request.route, request.body, unwanted),
            error: null,
            request,
          };
        } catch (error) {
          if (!unwanted.aborted) outcome.value = { answer: null, error, request };
        }
        if (request?.pauseMs) await pause(request.pauseMs);
      }),
    [],
  );
  useEffect(() => void ask(wanted), [wanted]);
  const known = (wanted && outcome.value) || { answer: null, error: null, request: null };
  return { ...known, isCurrent: known.request === wanted };
}
