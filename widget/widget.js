// The browser's half of linear_lab.Playground: the page's plot, with a few tools. `npm run widget` bundles it.
import { render } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { formatError } from "../static/js/format.js";
import { classLabel, className } from "../static/js/plot/marks.js";
import { Plot } from "../static/js/plot/plot.js";
import { emptyData, modeOf, NO_POINTS } from "../static/js/state/workspace.js";
import { html } from "../static/js/ui/html.js";
import { language, usePalette, words } from "./host.js";

/** @typedef {import("../static/js/state/workspace.js").Data} Data */
/**
 * What the kernel shares with the browser.
 * @typedef {object} Shared
 * @property {Pick<Data, "task" | "inputs" | "X" | "y" | "labels" | "columns">} _data
 * @property {import("../static/js/state/workspace.js").View} _view
 * @property {number} _slots how many classes may be drawn
 * @property {Result} _result
 */
/**
 * @typedef {object} Result
 * @property {import("../static/js/plot/paint-model.js").Picture} [picture]
 * @property {(number | null)[]} [predictions]
 * @property {string} [prompt] the key of what to do before there is anything to train
 * @property {string} [error] a traceback
 * @property {string | null} [warning]
 */
/**
 * @typedef {object} Kernel anywidget's model
 * @property {<Name extends keyof Shared>(name: Name) => Shared[Name]} get
 * @property {<Name extends keyof Shared>(name: Name, value: Shared[Name]) => void} set
 * @property {() => void} save_changes
 * @property {(event: string, listener: () => void) => void} on
 * @property {(event: string, listener: () => void) => void} off
 */

const TOOLS = ["add", "brush", "erase", "move"];

/**
 * One shared value, and a function that sends a new one.
 * @template {keyof Shared} Name
 * @param {Kernel} kernel
 * @param {Name} name
 * @returns {[Shared[Name], (value: Shared[Name]) => void]}
 */
function useShared(kernel, name) {
  const [value, setValue] = useState(kernel.get(name));
  useEffect(() => {
    const follow = () => setValue(kernel.get(name));
    follow();
    kernel.on(`change:${name}`, follow);
    return () => kernel.off(`change:${name}`, follow);
  }, []);
  /** @param {Shared[Name]} next */
  function send(next) {
    kernel.set(name, next);
    kernel.save_changes();
  }
  return [value, send];
}

/** @param {Shared["_data"]} shared */
const asData = (shared) => ({ ...emptyData(shared.task, shared.inputs), ...shared });

/**
 * The points, with an undo step for each gesture.
 * @param {Kernel} kernel
 */
function usePoints(kernel) {
  const [shared, send] = useShared(kernel, "_data");
  const past = useRef(/** @type {Shared["_data"][]} */ ([])).current;
  const gesture = useRef({ isActive: false, hasEdited: false }).current;
  /** @param {(data: Data) => Data} change */
  function onEdit(change) {
    const before = kernel.get("_data");
    const { X, y } = change(asData(before));
    if (!gesture.hasEdited) past.push(before);
    gesture.hasEdited = gesture.isActive;
    send({ ...before, X, y });
  }
  /** @param {boolean} isActive */
  const onGesture = (isActive) => Object.assign(gesture, { isActive, hasEdited: false });
  const undo = past.length ? () => send(past.pop() ?? shared) : undefined;
  return { data: asData(shared), onEdit, onGesture, undo };
}

/** @param {{data: Data, slots: number, ink: number, onChange: (ink: number) => void}} props */
function Ink({ data, slots, ink, onChange }) {
  if (modeOf(data) === "surface") {
    /** @param {Event & {currentTarget: HTMLInputElement}} event */
    const read = ({ currentTarget }) => onChange(currentTarget.valueAsNumber || 0);
    return html`<label title=${words("ink.help")}>y <input type="number" step="any" value=${ink} onChange=${read} /></label>`;
  }
  return html`<div role="group" aria-label=${words("class.group")}>
    ${Array.from({ length: slots }, (_, slot) => {
      const name = words("class.name", { name: className(data.labels, slot) });
      return html`<button data-testid="class-${slot}" title=${name} aria-pressed=${slot === ink}
        onClick=${() => onChange(slot)}>${classLabel(data.labels, slot)}</button>`;
    })}
  </div>`;
}

/** @param {{data: Data, predictions: (number | null)[]}} props */
function InSampleError({ data: { task, y }, predictions }) {
  const errors = predictions.map((guess, row) =>
    task === "regression" ? ((guess ?? Number.NaN) - y[row]) ** 2 : Number(guess !== y[row]),
  );
  const mean = errors.reduce((sum, error) => sum + error, 0) / y.length;
  return html`<span>E<sub>in</sub> = <b data-testid="e-in">${formatError(mean)}</b></span>`;
}

/** @param {{kernel: Kernel, host: HTMLElement}} props */
function Playground({ kernel, host }) {
  const { data, onEdit, onGesture, undo } = usePoints(kernel);
  const [view, onView] = useShared(kernel, "_view");
  const [result] = useShared(kernel, "_result");
  const slots = kernel.get("_slots");
  const [tool, setTool] = useState("add");
  const [ink, setInk] = useState(slots === 1 ? 0 : 1);
  const palette = usePalette(host);
  if (!palette) return null;

  // The kernel's answer trails the edit, and may be about other points.
  const predictions = result.predictions?.length === data.y.length ? result.predictions : null;
  const scene = { data, view, palette, picture: result.picture, predictions };
  /** @param {number} value */
  function pickInk(value) {
    setInk(value);
    if (tool !== "brush") setTool("add");
  }
  /** @param {number} slot */
  const onClassKey = (slot) => slot < slots && pickInk(slot);
  const clear = () => onEdit((points) => ({ ...points, ...NO_POINTS }));
  return html`<div class="playground" lang=${language}>
    <${Plot} ...${{ scene, words, tool, ink, onEdit, onView, onGesture, onClassKey }} prompt=${result.prompt && words(result.prompt)} />
    <div class="tools">
      ${modeOf(data) !== "curve" && html`<${Ink} ...${{ data, slots, ink }} onChange=${pickInk} />`}
      <div role="group" aria-label=${words("tool.group")}>
        ${TOOLS.map(
          (name) => html`<button data-testid="tool-${name}" title=${words(`tool.${name}.help`)}
            aria-pressed=${name === tool} onClick=${() => setTool(name)}>${words(`tool.${name}`)}</button>`,
        )}
      </div>
    </div>
    <div class="tools">
      <span>N = <b data-testid="point-count">${data.y.length}</b></span>
      ${predictions && html`<${InSampleError} ...${{ data, predictions }} />`}
      <div class="last">
        <button data-testid="undo" disabled=${!undo} onClick=${undo}>${words("widget.undo")}</button>
        <button data-testid="clear" title=${words("tool.clear.help")} onClick=${clear}>${words("tool.clear")}</button>
      </div>
    </div>
    ${result.error && html`<pre role="alert" tabindex="0" data-testid="error">${result.error}</pre>`}
    ${result.warning && html`<pre role="status" tabindex="0" data-testid="warning">${result.warning}</pre>`}
  </div>`;
}

export default {
  /** @param {{model: Kernel, el: HTMLElement}} widget */
  render({ model, el }) {
    // A shadow root keeps our styles and the notebook's apart.
    const host = el.appendChild(document.createElement("div"));
    const root = host.attachShadow({ mode: "open" });
    // Otherwise JupyterLab takes the plot's keys: a digit would turn the cell into a heading.
    host.dataset.lmSuppressShortcuts = "true";
    render(html`<${Playground} kernel=${model} host=${host} />`, root);
    return () => render(null, root);
  },
};
