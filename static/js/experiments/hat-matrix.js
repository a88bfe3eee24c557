// The hat matrix: H as a heat map, each point's leverage, and the traces.
import { useMemo } from "preact/hooks";
import { formatNumber } from "../format.js";
import { t } from "../i18n.js";
import { clamp } from "../math/numbers.js";
import { faded } from "../plot/colors.js";
import { fillDisc } from "../plot/paths.js";
import { pointed } from "../state/interface.js";
import { extent, placeOf } from "../state/points.js";
import { transformRequest } from "../state/request.js";
import { inSample, trainingRows } from "../state/shown.js";
import { learner, plotted, task, transform } from "../state/store.js";
import { Canvas } from "../ui/canvas.js";
import { Chart } from "../ui/chart.js";
import { Key } from "../ui/controls.js";
import { useOverlay } from "../ui/hooks.js";
import { html } from "../ui/html.js";
import { canvasFont, palette } from "../ui/palette.js";
import { activeRow, leaveFigure } from "../views/linked-figure.js";
import { ExperimentLayout, Suggestions } from "./layout.js";
import { Figure, OwnPlot } from "./parts.js";
import { Projection } from "./projection.js";
import { termsObstacle } from "./requests.js";
import { useRun } from "./run.js";

const LARGEST_RADIUS = 34;
const MOST_DISCS = 1000;

/** The position among the training rows of the point that is dragged or pointed at, or −1. */
const activeIndex = () => trainingRows.value.indexOf(activeRow() ?? -1);

/** A disc on each point, whose area is its leverage. @type {(frame: Frame, leverages?: number[]) => void} */
function paintLeverages(frame, leverages) {
  const { context } = frame;
  const rows = trainingRows.value;
  if (leverages?.length !== rows.length) return;
  const { series, ink, paper, weight } = palette.value;
  /** @param {number} index */
  const pixelOf = (index) => frame.toPixel(placeOf(plotted.value, plotted.value, rows[index]));
  /** @param {number} index */
  const radiusOf = (index) => LARGEST_RADIUS * weight * Math.sqrt(leverages[index]);
  context.strokeStyle = faded(series[0], 0.7);
  const strongest = [...rows.keys()].sort((a, b) => leverages[b] - leverages[a]).slice(0, MOST_DISCS);
  for (const index of strongest) {
    fillDisc(frame, pixelOf(index), radiusOf(index), faded(series[0], 0.16));
    context.stroke();
  }
  const named = activeIndex() < 0 ? strongest[0] : activeIndex();
  const [across, down] = pixelOf(named);
  const offset = (radiusOf(named) + 10 * weight) * (down < 60 ? 1 : -1);
  Object.assign(context, { font: canvasFont(12), textAlign: "center", textBaseline: "middle" });
  const label = leverages[named].toFixed(2);
  const centre = clamp(across, [18, frame.width - 18]);
  Object.assign(context, { fillStyle: ink, strokeStyle: paper, lineWidth: 5 * weight, lineJoin: "round" });
  context.strokeText(label, centre, down + offset);
  context.fillText(label, centre, down + offset);
}

/** @param {{matrix: number[][], order: number[]}} props `order` lists the rows from left to right */
function HeatMap({ matrix, order }) {
  const { length } = order;
  const largest = Math.max(...matrix.map((row, n) => row[n])) || 1;
  /** @type {Paint} */
  function paint(context, { width }) {
    const { classes, paper, ink } = palette.value;
    /** @param {number} cell */
    const edge = (cell) => Math.round((cell * width * devicePixelRatio) / length) / devicePixelRatio;
    context.fillStyle = paper;
    context.fillRect(0, 0, width, width);
    Object.assign(context, { font: canvasFont(12), textAlign: "center", textBaseline: "middle" });
    for (const [down, n] of order.entries()) {
      for (const [across, m] of order.entries()) {
        const value = matrix[n][m];
        context.fillStyle = faded(classes[Number(value > 0)], (0.75 * Math.abs(value)) / largest);
        const [left, top] = [edge(across), edge(down)];
        context.fillRect(left, top, edge(across + 1) - left, edge(down + 1) - top);
        context.fillStyle = ink;
        if (length <= 5)
          context.fillText(formatNumber(Number(value.toFixed(2))), edge(across + 0.5), edge(down + 0.5));
      }
    }
    const marked = order.indexOf(activeIndex());
    context.strokeStyle = ink;
    if (marked >= 0) context.strokeRect(edge(marked), 0, width / length, width);
  }
  /** @param {PointerEvent & {currentTarget: HTMLElement}} event */
  function point({ offsetX, currentTarget }) {
    pointed.value =
      trainingRows.value[order[Math.floor((offsetX / currentTarget.clientWidth) * length)]] ?? null;
  }
  const reach = formatNumber(largest, 2);
  return html`<figure class="hat-map">
    <span class="up">${t("experiments.hat.rows")}</span>
    <${Canvas} paint=${paint} dependencies=${[matrix]} label=${t("experiments.hat.map")} data-testid="hat-map" onPointerMove=${point} onPointerDown=${point} onPointerLeave=${leaveFigure} />
    <figcaption>${t("experiments.hat.columns")}
      <span class="key">−${reach}<i class="swatch scale"></i>${reach}</span></figcaption>
  </figure>`;
}

/** @param {{result: any, body: any}} props */
function Findings({ result, body }) {
  const { rank, terms, leverages, matrix } = result;
  const N = leverages.length;
  const order = useMemo(() => [...leverages.keys()].sort((a, b) => body.X[a][0] - body.X[b][0]), [result]);
  const { series, muted } = palette.value;
  const bars = [
    { label: "", values: order.map((row) => leverages[row]), color: series[0], shape: "bars" },
    {
      label: t("experiments.hat.average"),
      values: order.map(() => rank / N),
      color: muted,
      width: 1,
      dash: [4, 4],
    },
  ];
  /** @param {number} value */
  const exact = (value) => Math.abs(value).toFixed(2);
  return html`<div class="figures-row">
      <${Figure} label="trace(H)" testid="hat-trace" value=${exact(result.trace)}>d + 1 = ${terms.length}<//>
      <${Figure} label="trace(I − H)" testid="hat-residual-trace" value=${exact(result.residual_trace)}>
        N − (d + 1) =${"\u00a0"}${formatNumber(N - terms.length, 7)}<//>
      <${Figure} label=${t("experiments.hat.largest")} testid="hat-largest" value=${exact(extent(leverages)[1])}>
        ${t("experiments.hat.mean", { value: formatNumber(rank / N, 2) })}<//>
    </div>
    <div class="hat-figures ${N === 3 ? "with-projection" : ""}">
      ${matrix ? html`<${HeatMap} matrix=${matrix} order=${order} />` : html`<p class="muted small">${t("experiments.hat.tooLarge")}</p>`}
      ${N === 3 ? html`<${Projection} result=${result} />` : html`<p class="muted small">${t("experiments.hat.reading")}</p>`}
    </div>
    <${Chart} label=${t("experiments.hat.leverages")} testid="leverages" x=${order.map((_, place) => place + 1)} series=${bars}
      xLabel=${t("experiments.hat.order")} yLabel=${t("experiments.hat.leverage")} xRange=${[0.5, N + 0.5]} yRange=${[0, null]}
      wholeX height=${112} />
    ${learner.value.weight_decay > 0 && html`<p class="note">${t("experiments.hat.decay")}</p>`}`;
}

/**
 * @param {any} result
 * @param {any} body
 */
function columnsOf({ leverages, fitted, residuals, matrix }, { X, y }) {
  /** @type {(name: string, rows: number[][]) => Record<string, number[]>} */
  const numbered = (name, rows) =>
    Object.fromEntries(rows[0].map((_, at) => [`${name}${at + 1}`, rows.map((row) => row[at])]));
  const hat = matrix && numbered("h", matrix);
  return { ...numbered("x", X), y, fitted, residual: residuals, leverage: leverages, ...hat };
}

function obstacleOf() {
  const setups = ["outlier", "three"];
  if (task.value !== "regression") return { reason: "experiments.needs.regression", setups };
  return inSample.value.y.length ? termsObstacle() : { reason: "experiments.needs.point", setups };
}

export default function HatMatrix() {
  const obstacle = obstacleOf();
  const { X, y } = inSample.value;
  const body = { X, y, transform: transformRequest(transform.value) };
  const run = useRun(obstacle ? null : { route: "experiments/hat-matrix", body });
  const { result, answered } = run;
  useOverlay((frame) => paintLeverages(frame, result?.leverages), [result]);
  const plot =
    task.value === "regression" &&
    html`<${OwnPlot}><div class="keys">
      <${Key} look="dots" color=${faded(palette.value.series[0], 0.5)}>${t("experiments.hat.discs")}<//>
    </div><//>`;
  return html`<${ExperimentLayout} name="hat-matrix" runs=${[run]} csv=${() => columnsOf(result, answered)} ...${{ obstacle, plot }}>
    ${!obstacle && html`<${Suggestions} names=${["outlier", "three"]} />`}
    ${result && html`<${Findings} result=${result} body=${answered} />`}
  <//>`;
}
