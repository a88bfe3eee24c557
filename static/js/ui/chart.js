// Line, band and bar charts in the page's style, on uPlot.
import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { formatNumber } from "../format.js";
import { faded } from "../plot/colors.js";
import { useSize } from "./canvas.js";
import { Key, withSubscripts } from "./controls.js";
import { html } from "./html.js";
import { loadStylesheet } from "./lazy.js";
import { canvasFont, palette } from "./palette.js";

loadStylesheet("vendor/uplot.css");

/** @typedef {(number | null)[]} Values */
/**
 * @typedef {object} Series
 * @property {string} label for the legend; empty leaves it out
 * @property {Values} values one for each x; gaps are bridged
 * @property {string} color #rrggbb
 * @property {"line" | "dots" | "cloud" | "both" | "steps" | "bars"} [shape]
 * @property {number[]} [dash]
 * @property {number} [width]
 * @property {[Values, Values]} [band] lower and upper edges of a shaded band
 */
/**
 * @typedef {object} ChartProps
 * @property {string} label what the chart shows, for screen readers
 * @property {number[]} x ascending
 * @property {Series[]} series
 * @property {string} xLabel
 * @property {string} yLabel
 * @property {(number | null)[]} [xRange] null fits that end to the data
 * @property {(number | null)[]} [yRange]
 * @property {boolean} [logX]
 * @property {boolean} [logY]
 * @property {boolean} [wholeX] ticks only at whole numbers
 * @property {boolean} [wholeY]
 * @property {number} [height] in pixels, with the axes; it grows with the page's type
 * @property {{x: number, label?: string, color?: string}[]} [marks] vertical lines
 * @property {(x: number) => void} [onPick] a click, with the nearest x
 * @property {string} [testid]
 */

/** A chart this tall is its view's main figure, and grows into the room that there is. */
const LEADING_HEIGHT = 160;

/** A chart whose shorter side is this long has room for larger type on its axes. */
const ROOMY_SIDE = 200;

const WHOLE_STEPS = [1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8].flatMap((unit) => [unit, 2 * unit, 5 * unit]);

/**
 * @param {Series} series
 * @returns {uPlot.Series}
 */
function styleOf({ color, shape = "line", dash, width = 2 }) {
  const { weight } = palette.value;
  const line = {
    stroke: color,
    width: width * weight,
    dash: dash?.map((length) => length * devicePixelRatio),
    spanGaps: true,
    points: { show: shape === "dots" || shape === "both", size: 6 * weight, fill: color },
  };
  /** @type {Record<string, uPlot.Series>} */
  const differences = {
    bars: { paths: uPlot.paths.bars?.({ size: [0.92, 200] }), width: 0, fill: faded(color, 0.55) },
    steps: { paths: uPlot.paths.stepped?.({ align: 1 }) },
    dots: { paths: () => null },
    cloud: { paths: () => null, points: { show: true, size: 5 * weight, width: 0, fill: faded(color, 0.5) } },
  };
  return { ...line, ...differences[shape] };
}

/**
 * @param {string} label
 * @param {boolean} isLog
 * @param {boolean | undefined} isWhole
 * @param {number} growth of the type
 * @returns {uPlot.Axis}
 */
function axisOf(label, isLog, isWhole, growth) {
  const { muted, line, weight } = palette.value;
  return {
    label: label
      .replace(/\bE_(in|out|cv)/g, "E$1")
      .replace("Ein", "Eᵢₙ")
      .replace("Eout", "Eₒᵤₜ"),
    stroke: muted,
    font: canvasFont(11 * growth),
    labelFont: canvasFont(11 * growth),
    labelSize: 16 * weight * growth,
    gap: 3 * weight * growth,
    grid: { stroke: faded(line, isLog ? 0.35 : 0.7), width: 1 },
    ticks: { show: false },
    ...(isWhole && { incrs: WHOLE_STEPS }),
    values: (_, splits) => splits.map((value) => (value === null ? "" : formatNumber(value, 4))),
  };
}

/** The room that the vertical axis's numbers need. @type {(labels: string[] | null) => number} */
const widthOf = (labels) => Math.max(40, ...(labels ?? []).map(({ length }) => 7 * length + 4));

/**
 * @param {uPlot} chart
 * @param {ChartProps["marks"]} marks
 */
function paintMarks(chart, marks = []) {
  const { ctx: context, bbox } = chart;
  const { muted, weight } = palette.peek();
  const pixel = devicePixelRatio;
  context.save();
  Object.assign(context, { font: canvasFont(11 * pixel), textBaseline: "top" });
  marks.forEach(({ x, label, color = muted }, index) => {
    const across = chart.valToPos(x, "x", true);
    if (!(across >= bbox.left - 1 && across <= bbox.left + bbox.width + 1)) return;
    const isLeft = across < bbox.left + bbox.width / 2;
    Object.assign(context, { fillStyle: color, textAlign: isLeft ? "left" : "right" });
    context.fillRect(across - pixel / 2, bbox.top, pixel, bbox.height);
    if (label)
      context.fillText(label, across + (isLeft ? 4 : -4) * pixel, bbox.top + index * 14 * weight * pixel);
  });
  context.restore();
}

/**
 * @param {"xRange" | "yRange"} key
 * @param {{current: ChartProps}} latest
 * @param {boolean} isLog
 * @returns {uPlot.Scale}
 */
function scaleOf(key, latest, isLog) {
  return {
    time: false,
    distr: isLog ? 3 : 1,
    range(_, low, high) {
      const [from, to] = latest.current[key] ?? [];
      if (low === null) return [from ?? 0.1, to ?? 1];
      if (key === "xRange") return [from ?? low, to ?? (high > low ? high : low + 1)];
      const fitted = isLog
        ? uPlot.rangeLog(low, high, 10, true)
        : uPlot.rangeNum(from ?? low, high, 0.1, true);
      return [from ?? fitted[0], to ?? fitted[1]];
    },
  };
}

/**
 * @param {{current: ChartProps}} latest
 * @param {number} width
 * @param {number} height
 * @returns {uPlot.Options}
 */
function optionsOf(latest, width, height) {
  const { series, xLabel, yLabel, logX = false, logY = false, wholeX, wholeY } = latest.current;
  const growth = Math.min(width, height) >= ROOMY_SIDE * palette.value.weight ? 1.25 : 1;
  const weight = palette.value.weight * growth;
  const banded = series.filter(({ band }) => band);
  const edge = { stroke: "transparent", points: { show: false }, spanGaps: true };
  return {
    width,
    height,
    padding: [8 * weight, 18 * weight, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false }, points: { show: false } },
    scales: { x: scaleOf("xRange", latest, logX), y: scaleOf("yRange", latest, logY) },
    axes: [
      { ...axisOf(xLabel, logX, wholeX && !logX, growth), size: 20 * weight, space: 50 * weight },
      {
        ...axisOf(yLabel, logY, wholeY, growth),
        size: (_, labels) => widthOf(labels) * weight,
        space: 26 * weight,
      },
    ],
    series: [{}, ...series.map(styleOf), ...banded.flatMap(() => [edge, edge])],
    bands: banded.map(({ color }, index) => {
      const lower = 1 + series.length + 2 * index;
      return { series: [lower + 1, lower], fill: faded(color, 0.18) };
    }),
    hooks: { draw: [(chart) => paintMarks(chart, latest.current.marks)] },
  };
}

/** @param {ChartProps} props */
export function Chart(props) {
  const { label, x, series, testid, onPick, height = 200 } = props;
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const chart = useRef(/** @type {{made: uPlot, latest: {current: ChartProps}} | null} */ (null));
  const size = useSize(box).value;
  const [width, tall] = [size.width, size.height].map(Math.floor);
  const columns = /** @type {uPlot.AlignedData} */ ([
    x,
    ...series.map(({ values }) => values),
    ...series.flatMap(({ band }) => band ?? []),
  ]);
  // uPlot takes new numbers cheaply, but a new look needs a new chart.
  const look = JSON.stringify([
    [props.xLabel, props.yLabel, props.logX, props.logY, props.wholeX, props.wholeY],
    series.map(({ color, shape, dash, width, band }) => [color, shape, dash, width, !band]),
  ]);

  useLayoutEffect(() => {
    if (!box.current || !width) return;
    // Each chart has its own: a replaced one may still draw, and would hang on a log axis from 0.
    const latest = { current: props };
    const made = new uPlot(optionsOf(latest, width, tall), columns, box.current);
    made.over.addEventListener("click", (event) => {
      latest.current.onPick?.(latest.current.x[made.posToIdx(event.offsetX)]);
    });
    chart.current = { made, latest };
    // Tests read what was really plotted from here.
    Object.assign(box.current, { uPlot: made });
    return () => {
      chart.current = null;
      made.destroy();
    };
  }, [look, width, tall, palette.value]);
  useLayoutEffect(() => {
    if (!chart.current) return;
    chart.current.latest.current = props;
    chart.current.made.setData(columns);
  });

  return html`<figure class="chart ${onPick ? "pickable" : ""} ${height >= LEADING_HEIGHT ? "fills" : ""}">
    <div ref=${box} role="img" aria-label=${label} data-testid=${testid} style=${{ "--height": `${height / 16}rem` }}></div>
    <figcaption class="keys">
      ${series.map(
        ({ label, color, dash, shape }) =>
          label &&
          html`<${Key} look="series ${dash ? "dashed" : ""} ${shape}" color=${color}>${withSubscripts(label)}<//>`,
      )}
    </figcaption>
  </figure>`;
}
