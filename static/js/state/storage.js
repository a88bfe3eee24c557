// Browser storage, which may be switched off or full.

const PREFIX = "linear-lab.";

/** @typedef {"localStorage" | "sessionStorage"} Area by name, since a blocked one throws when touched */

/**
 * @param {string} key
 * @param {Area} area
 * @returns {unknown} null when nothing is stored; the raw text when it is not JSON
 */
export function readStored(key, area = "localStorage") {
  let text = null;
  try {
    text = window[area].getItem(PREFIX + key);
    return JSON.parse(text ?? "null");
  } catch {
    return text;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {Area} area
 * @returns {boolean} whether it was kept
 */
export function writeStored(key, value, area = "localStorage") {
  try {
    window[area].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
