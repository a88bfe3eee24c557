// Browser storage, which may be switched off or full.

const PREFIX = "linear-lab.";

/**
 * @param {string} key
 * @returns {unknown} null when nothing is stored; the raw text when it is not JSON
 */
export function readStored(key) {
  let text = null;
  try {
    text = localStorage.getItem(PREFIX + key);
    return JSON.parse(text ?? "null");
  } catch {
    return text;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} whether it was kept
 */
export function writeStored(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
