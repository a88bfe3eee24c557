import { useEffect, useState } from "preact/hooks";

/**
 * The outcome of `load`, which runs again when `dependencies` change. The last one stays until the next is in.
 * @template Value
 * @param {(cancel: AbortSignal) => Promise<Value> | null} load
 * @param {unknown[]} dependencies
 * @returns {{value?: Value | null, error?: unknown, isCurrent: boolean}}
 */
export function useLoaded(load, dependencies) {
  const [last, setLast] = useState(
    /** @type {{value?: Value | null, error?: unknown, of?: unknown[]}} */ ({}),
  );
  useEffect(() => {
    const outdated = new AbortController();
    Promise.resolve(load(outdated.signal))
      .then((value) => ({ value }))
      .catch((error) => ({ error }))
      .then((outcome) => outdated.signal.aborted || setLast({ ...outcome, of: dependencies }));
    return () => outdated.abort();
  }, dependencies);
  return { ...last, isCurrent: last.of?.every((each, index) => each === dependencies[index]) ?? false };
}
