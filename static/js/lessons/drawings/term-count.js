// C(Q + d, d) for any d and Q, and why: Q factors in a row, cut by d bars.
import { useState } from "preact/hooks";
import { formatTerm } from "../../format.js";
import { language, t } from "../../i18n.js";
import { Button, evenStops, Slider, worded } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { Tex } from "../markup.js";

const INPUT_STOPS = [1, 2, 3, 4, 5, 6, 8, 10, 16, 32, 64, 100, 256, 784];
const MOST_INPUTS = 1_000_000;
const DEGREES = evenStops(0, 10);
const MOST_PLACES = 20;

/** @type {(degree: number, inputs: number) => bigint} */
const termCount = (degree, inputs) =>
  evenStops(1, degree).reduce((count, q) => (count * BigInt(inputs + q)) / BigInt(q), 1n);

/**
 * The term at `index` in the order of Φ_Q, as the power of the constant and then of each input.
 * @type {(index: bigint, degree: number, inputs: number) => number[]}
 */
function powersAt(index, degree, inputs) {
  if (!inputs) return [degree];
  let [rest, skipped] = [0, 0n];
  while (index >= skipped + termCount(rest, inputs - 1)) skipped += termCount(rest++, inputs - 1);
  return [degree - rest, ...powersAt(index - skipped, rest, inputs - 1)];
}

/** @param {{degree: number, inputs: number}} props */
function FactorsAndBars({ degree, inputs }) {
  const count = termCount(degree, inputs);
  const [index, setIndex] = useState(count / 2n);
  const powers = powersAt(index, degree, inputs);
  const names = powers.map((_, at) => (at ? `x${at}` : "1"));
  const factors = powers.flatMap((power, at) =>
    at && power ? names[at] + (power > 1 ? `^${power}` : "") : [],
  );
  const term = formatTerm(factors.join("*") || "1");
  return html`<div class="count-places" role="img" aria-label=${t("drawing.count.row", { term })}>
      ${powers.map((power, at) => [
        at > 0 && html`<i class="count-bar"></i>`,
        Array.from({ length: power }, () => html`<span>${formatTerm(names[at])}</span>`),
      ])}
    </div>
    <p class="count-term"><span><b data-testid="count-term">${term}</b> <span class="muted">${t("drawing.count.place", { index: index + 1n, count })}</span></span>
      <${Button} words="drawing.count.another" data-testid="count-another" onClick=${() => setIndex((index + 1n) % count)} /></p>`;
}

/** @param {{degree: number, inputs: number}} props */
function Growth({ degree, inputs }) {
  const counts = DEGREES.map((each) => termCount(each, inputs));
  const heights = counts.map((count) => 0.2 + Math.log10(Number(count)));
  const short = new Intl.NumberFormat("en", {
    notation: counts[10] < 1e15 ? "compact" : "scientific",
    maximumSignificantDigits: 3,
  });
  return html`<div class="count-growth" role="img" aria-label=${t("drawing.count.chart")}>
    ${DEGREES.map(
      (each) => html`<div class=${each === degree ? "chosen" : ""}>
        <span><i style=${{ height: `${(100 * heights[each]) / Math.max(heights[10], 2)}%` }}>
          <small>${counts[each] < 1000 || each === degree ? short.format(counts[each]) : ""}</small></i></span>${each}
      </div>`,
    )}
  </div>`;
}

export function TermCount() {
  const [inputs, setInputs] = useState(2);
  const [degree, setDegree] = useState(4);
  const places = degree + inputs;
  return html`<p class="count-formula"><${Tex} tex=${`\\binom{Q+d}{d}=\\binom{${places}}{${inputs}}=`} isDisplayed />
      <b data-testid="term-count">${termCount(degree, inputs).toLocaleString(language.value)}</b></p>
    <div class="count-example">${
      places <= MOST_PLACES
        ? html`<${FactorsAndBars} key="${degree} ${inputs}" ...${{ degree, inputs }} />`
        : html`<p class="muted">${t("drawing.count.long", { count: places })}</p>`
    }</div>
    <${Growth} ...${{ degree, inputs }} />
    <p class="count-caption" aria-hidden="true">${t("drawing.count.chart")}</p>
    <div class="count-sliders">
      <${Slider} ...${worded("drawing.count.degree")} testid="count-degree"
        stops=${DEGREES} value=${degree} onChange=${setDegree} isWhole />
      <${Slider} ...${worded("drawing.count.inputs")} testid="count-inputs"
        stops=${INPUT_STOPS} max=${MOST_INPUTS} value=${inputs} onChange=${setInputs} isWhole />
    </div>`;
}
