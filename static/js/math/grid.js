// Sample points over a view, kept so that Φ on them is computed once.

const grids = /** @type {WeakMap<View, Map<string, number[][]>>} */ (new WeakMap());

/**
 * The centres of size × size cells over the view, with `border` more on every side; rows from low x2 to high.
 * @param {View} view
 * @param {number} size
 */
export function gridOver(view, size, border = 0) {
  const known = grids.get(view) ?? new Map();
  grids.set(view, known);
  const key = `${size}+${border}`;
  if (!known.has(key)) {
    const length = size + 2 * border;
    const [across, up] = [view.x1, view.x2].map(([low, high]) =>
      Array.from({ length }, (_, cell) => low + ((cell - border + 0.5) / size) * (high - low)),
    );
    const grid = up.flatMap((x2) => across.map((x1) => [x1, x2]));
    known.set(key, grid);
  }
  return /** @type {number[][]} */ (known.get(key));
}
