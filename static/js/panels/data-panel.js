// Where the points come from.
import { computed } from "@preact/signals";
import { useState } from "preact/hooks";
import { t } from "../i18n.js";
import { earlierWork } from "../state/earlier-work.js";
import { isUnfolded } from "../state/folds.js";
import {
  loadPreset,
  OPENING_PRESETS,
  PRESETS,
  pendingPreset,
  switchMode,
  usualSize,
} from "../state/presets.js";
import { data, mode } from "../state/store.js";
import { Choice, evenStops, logStops, Slider } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icons.js";
import { Lazy } from "../ui/lazy.js";
import { openImport } from "./dialogs.js";
import { Panel } from "./fold.js";
import { PresetIcon } from "./preset-icons.js";

const EARLIER = { name: "earlier", load: () => import("./earlier-work.js") };
const INPUT_COUNT = { name: "inputs", load: () => import("../inputs/count.js") };
const CLASS_CHOICE = { name: "import", load: () => import("../import/classes.js") };
const SIZES = logStops(1, 3, [1, 1.5, 2, 3, 4, 6, 8]);
const NOISES = evenStops(0, 0.5, 0.01);

const preset = computed(() => pendingPreset.value ?? data.value.preset);
const hasOwnClasses = computed(() => data.value.task === "classification" && !preset.value);
const pointCount = computed(() => data.value.y.length);

/** @param {Partial<import("../state/workspace.js").PresetRequest>} changes */
const resample = (changes) => loadPreset({ ...(preset.value ?? OPENING_PRESETS[mode.value]), ...changes });

/** Keeps N if the student chose it. @param {string} name */
function choosePreset(name) {
  const current = preset.value;
  resample({
    name,
    params: {},
    n: current && current.n !== usualSize(current.name) ? current.n : usualSize(name),
  });
}

/** N, noise and a new sample, for points that came from a generator. */
export function SampleControls() {
  if (!preset.value) return null;
  const { n, noise } = preset.value;
  const classifies = mode.value === "classify";
  return html`
    <${Slider} label=${t("data.size")} help=${t("data.size.help")} testid="size" stops=${SIZES} min=${2} max=${10000} isWhole
      value=${n} onChange=${(/** @type {number} */ n) => resample({ n })} />
    <${Slider} label=${t("data.noise")} help=${t(classifies ? "data.flips.help" : "data.sigma.help")} testid="noise"
      stops=${NOISES} max=${classifies ? 0.5 : 10} value=${noise} onChange=${(/** @type {number} */ noise) => resample({ noise })} />`;
}

function NewSampleButton() {
  const current = preset.value;
  return (
    current &&
    html`<button type="button" data-testid="new-sample" title=${t("data.resample.help")}
    onClick=${() => resample({ seed: current.seed + 1 })}><${Icon} name="refresh" />${t("data.resample")}</button>`
  );
}

function EarlierWork() {
  const [isOpen, setOpen] = useState(false);
  if (!earlierWork.value.length) return null;
  return html`<details data-testid="earlier-work" open=${isOpen} onToggle=${(/** @type {any} */ event) => setOpen(event.currentTarget.open)}>
    <summary title=${t("earlier.help")}>${t("earlier.name")}</summary>
    ${isOpen && html`<${Lazy} part=${EARLIER} />`}
  </details>`;
}

export function PointCount() {
  return html`<span class="aside">N = <span data-testid="point-count">${pointCount.value}</span></span>`;
}

function ModeChoice() {
  const modes = Object.keys(PRESETS).map((name) => ({
    value: name,
    label: t(`mode.${name}`),
    help: t(`mode.${name}.help`),
  }));
  return html`<${Choice} label=${t("mode.group")} testid="mode" options=${modes} value=${mode.value} onChange=${switchMode} />`;
}

function DataOptions() {
  return html`<${SampleControls} />
    ${["line", "plane"].includes(preset.value?.name ?? "") && html`<${Lazy} part=${INPUT_COUNT} preset=${preset.value} />`}
    ${hasOwnClasses.value && html`<${Lazy} part=${CLASS_CHOICE} />`}
    <div class="row">
      <${NewSampleButton} />
      <button type="button" data-testid="import" title=${t("data.import.help")} onClick=${() => openImport([])}>
        <${Icon} name="upload" />${t("data.import")}
      </button>
    </div>`;
}

export function DataPanel() {
  const presets = PRESETS[mode.value].map((name) => ({
    value: name,
    label: html`<${PresetIcon} name=${name} /><span>${t(`preset.${name}`)}</span>`,
    help: t(`preset.${name}.help`),
  }));
  const chosen = presets.find(({ value }) => value === preset.value?.name);
  return html`<${Panel} name="data" aside=${html`<${PointCount} />`} folded=${html`<${DataOptions} />`}>
    ${(isUnfolded("data") || mode.value !== "classify") && html`<${ModeChoice} />`}
    <${Choice} look="presets" label=${t("preset.group")} testid="preset" options=${presets} value=${chosen?.value}
      onChange=${choosePreset} />
    ${!isUnfolded("data") && html`<p class="about">${chosen?.help ?? t("data.own")}</p>`}
    <${EarlierWork} />
  <//>`;
}
