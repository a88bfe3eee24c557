// The workspace and the points as files.
import { className } from "../plot/marks.js";
import { workspace } from "../state/store.js";
import { classesOf } from "../state/workspace.js";
import { download } from "../ui/download.js";
import { toCsv } from "./csv.js";

export const WORKSPACE_FILE = "linear-lab-workspace.json";

export function saveWorkspace() {
  const text = JSON.stringify({ format: "linear-lab-workspace", ...workspace.peek() });
  download(WORKSPACE_FILE, new Blob([text, "\n"], { type: "application/json" }));
}

/**
 * What each class slot is called outside the page: its name, else −1 or 1 for two classes, else its number.
 * @param {Data} data
 * @returns {(y: number) => string | number} leaves the values of a regression as they are
 */
export function labeller({ task, labels, y, test }) {
  if (task === "regression") return (value) => value;
  const slots = classesOf([...y, ...test.y]);
  /** @param {number} slot */
  const nameOf = (slot) => className(labels, slot);
  const names = slots.map(nameOf);
  if (slots.some((slot) => labels?.[slot]) && new Set(names).size === names.length) {
    return names.every((name) => /^(0|-?[1-9]\d{0,8})$/.test(name)) ? (slot) => Number(nameOf(slot)) : nameOf;
  }
  const pair = slots.length === 2 ? slots : [0, 1];
  const isBinary = slots.every((slot) => pair.includes(slot));
  return (slot) => (isBinary && pair.includes(slot) ? 2 * pair.indexOf(slot) - 1 : slot);
}

/**
 * The target's heading. Where a reader could guess wrongly, it also states the task and the order of the
 * classes, as app/tables/declared.py reads them. A comment line would keep pandas from opening the file.
 * @param {Data} data
 */
function targetHeading(data) {
  const { task, inputs, columns, labels, y, test } = data;
  // Of a file without such a heading, the import takes only two inputs unless it is told otherwise.
  const isBare = !columns && inputs <= 2;
  if (task === "regression") {
    const isPlain =
      isBare && !y.every(Number.isInteger) && !(test.y.length && test.y.every(Number.isInteger));
    return isPlain ? "y" : `${columns?.target || "y"} [regression]`;
  }
  if (isBare && !labels) return "label";
  const names = classesOf([...y, ...test.y]).map(labeller(data));
  const listed = names.map((name) => String(name).replace(/[|\\]/g, "\\$&")).join(" | ");
  return `${columns?.target || "label"} [classes: ${listed}]`;
}

/**
 * @param {Data} data
 * @param {Points} points its training or test points
 */
export function pointsCsv(data, { X, y }) {
  const { inputs, columns } = data;
  const names = Array.from({ length: inputs }, (_, input) => columns?.inputs[input] || `x${input + 1}`);
  const labelOf = labeller(data);
  return toCsv([[...names, targetHeading(data)], ...X.map((x, row) => [...x, labelOf(y[row])])]);
}
