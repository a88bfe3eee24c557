// Where the points come from.
import { computed } from "@preact/signals";
import { t } from "../i18n.js";
import { earlierWork } from "../state/earlier-work.js";
import { isUnfolded } from "../state/folds.js";
import {
  PRESETS,
  wantedPreset as preset,
  resample,
  switchMode,
  USUAL_PARAMS,
  usualSize,
} from "../state/presets.js";
import { data, mode } from "../state/store.js";
import { Button, Choice, evenStops, logStops, Slider, worded, wordedOptions } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { Lazy, LazyDetails } from "../ui/lazy.js";
import { openImport } from "./dialogs.js";
import { Panel } from "./fold.js";
import { PresetIcon } from "./preset-icons.js";

const EARLIER = { name: "earlier", load: () => import("./earlier-work.js") };
const INPUT_COUNT = { name: "inputs", load: () => import("../inputs/count.js") };
const GAUSSIANS = { name: "gaussians", load: () => import("../gaussians/controls.js") };
const CLASS_CHOICE = { name: "import", load: () => import("../import/classes.js") };
const SIZES = logStops(1, 3, [1, 1.5, 2, 3, 4, 6, 8]);
const NOISES = evenStops(0, 0.5, 0.01);

const hasOwnClasses = computed(() => data.value.task === "classification" && !preset.value);
const pointCount = computed(() => data.value.y.length);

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
    <${Slider} ...${worded("data.size")} testid="size" stops=${SIZES} min=${2} max=${10000} isWhole
      value=${n} onChange=${(/** @type {number} */ n) => resample({ n })} />
    <${Slider} label=${t("data.noise")} help=${t(classifies ? "data.flips.help" : "data.sigma.help")} testid="noise"
      stops=${NOISES} max=${classifies ? 0.5 : 10} value=${noise} onChange=${(/** @type {number} */ noise) => resample({ noise })} />`;
}

export function PointCount() {
  return html`<span class="aside">N = <span data-testid="point-count">${pointCount.value}</span></span>`;
}

function DataOptions() {
  const drawAgain = () => preset.value && resample({ seed: preset.value.seed + 1 });
  return html`<${SampleControls} />
    ${["line", "plane"].includes(preset.value?.name ?? "") && html`<${Lazy} part=${INPUT_COUNT} preset=${preset.value} />`}
    ${preset.value?.name === "gaussians" && html`<${Lazy} part=${GAUSSIANS} />`}
    ${hasOwnClasses.value && html`<${Lazy} part=${CLASS_CHOICE} />`}
    <div class="row">
      ${preset.value && html`<${Button} words="data.resample" icon="refresh" data-testid="new-sample" onClick=${drawAgain} />`}
      <${Button} words="data.import" icon="upload" data-testid="import" onClick=${() => openImport([])} />
    </div>`;
}

export function DataPanel() {
  // A preset with numbers to set comes with the fold that holds them.
  const offered = PRESETS[mode.value].filter(
    (name) => !USUAL_PARAMS[name] || isUnfolded("data") || name === preset.value?.name,
  );
  const presets = offered.map((name) => ({
    value: name,
    label: html`<${PresetIcon} name=${name} /><span>${t(`preset.${name}`)}</span>`,
    help: t(`preset.${name}.help`),
  }));
  const modes = wordedOptions("mode", Object.keys(PRESETS));
  const chosen = presets.find(({ value }) => value === preset.value?.name);
  return html`<${Panel} name="data" aside=${html`<${PointCount} />`} folded=${html`<${DataOptions} />`}>
    ${(isUnfolded("data") || mode.value !== "classify") && html`<${Choice} label=${t("mode.group")} testid="mode" options=${modes} value=${mode.value} onChange=${switchMode} />`}
    <${Choice} look="presets" label=${t("preset.group")} testid="preset" options=${presets} value=${chosen?.value}
      onChange=${choosePreset} />
    ${!isUnfolded("data") && html`<p class="about">${chosen?.help ?? t("data.own")}</p>`}
    ${earlierWork.value.length > 0 && html`<${LazyDetails} words="earlier" testid="earlier-work" part=${EARLIER} />`}
  <//>`;
}
