// The server deals a held-out split. From the first edit of the points on, `data.heldOut` keeps it.

/** @typedef {import("./workspace.js").Data} Data */

/** A split is stratified by class; a regression is one stratum. @type {(data: Data, row: number) => number} */
const stratumOf = ({ task, y }, row) => (task === "classification" ? y[row] : 0);

/**
 * Holds out the last point if its class is short of its share. No other point changes sides.
 * @param {Data} data
 * @param {number} share
 * @returns {Data}
 */
export function dealLastPoint(data, share) {
  const { heldOut, y } = data;
  const last = y.length - 1;
  /** @param {number[]} rows */
  const countAlike = (rows) => rows.filter((row) => stratumOf(data, row) === stratumOf(data, last)).length;
  const isShort = heldOut && countAlike(heldOut) + 0.5 < share * countAlike([...y.keys()]);
  return isShort ? { ...data, heldOut: [...heldOut, last] } : data;
}

/**
 * A class that has no training point left takes one back. A split that holds nothing out is dealt again.
 * @param {Data} data
 * @returns {Data} the same object if all is well
 */
export function withUsableSplit(data) {
  if (!data.heldOut) return data;
  const held = new Set(data.heldOut);
  const inTraining = new Set(data.y.flatMap((_, row) => (held.has(row) ? [] : stratumOf(data, row))));
  const heldOut = data.heldOut.filter((row) => {
    if (row >= data.y.length) return false;
    const canBeSpared = inTraining.has(stratumOf(data, row));
    inTraining.add(stratumOf(data, row));
    return canBeSpared;
  });
  if (!heldOut.length) return { ...data, heldOut: null };
  return heldOut.length === data.heldOut.length ? data : { ...data, heldOut };
}
