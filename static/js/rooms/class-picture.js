// The projector's view of a challenge: everyone's boundaries on one plot, and at the reveal their errors.
import { useMemo } from "preact/hooks";
import { t } from "../i18n.js";
import { mean } from "../math/numbers.js";
import { pictureOf } from "../math/picture.js";
import { faded } from "../plot/colors.js";
import { paintOutline } from "../plot/paint-model.js";
import { Plot } from "../plot/plot.js";
import { modeOf, NO_POINTS } from "../state/workspace.js";
import { Key, withSubscripts } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { palette } from "../ui/palette.js";
import ClassErrors, { groupsOf } from "./class-errors.js";
import { useResults } from "./parts.js";
import { Fitted, Heading, Outcome } from "./question.js";
import { challengeWorkspace } from "./workspaces.js";

const GRID_SIZE = 64;
/** The generators' inputs, with room for curves that miss the target. No one sample shows that range. */
const WHOLE_CURVE = { x1: [-1, 1], x2: [-2, 2] };

/** The answers with the terms that most students chose. @param {Entry[]} entries */
function commonest(entries) {
  const termsOf = entries.map(({ hypothesis }) => String(hypothesis.terms));
  const alike = [...new Set(termsOf)].map((terms) => entries.filter((_, at) => termsOf[at] === terms));
  return alike.sort((a, b) => b.length - a.length)[0] ?? [];
}

/** ḡ, the mean of curves from one hypothesis set. @param {Picture[]} pictures */
function meanCurve(pictures) {
  const curves = pictures.flatMap(({ curve }) => (curve?.value.includes(null) === false ? [curve] : []));
  if (curves.length < 2) return null;
  const value = curves[0].x.map((_, at) => mean(curves.map((curve) => Number(curve.value[at]))));
  return { curve: { x: curves[0].x, value } };
}

/** @param {{activity: Activity, entries: Entry[], target: any}} props */
function Boundaries({ activity, entries, target }) {
  const { data, view } = useMemo(() => {
    const given = challengeWorkspace(activity);
    return { ...given, view: activity.own_sample && given.data.inputs === 1 ? WHOLE_CURVE : given.view };
  }, [JSON.stringify(activity.X)]);
  // Answers keep arriving, and each is contoured once.
  const drawn = useMemo(() => /** @type {Map<string, Picture>} */ (new Map()), [view]);
  if (data.inputs > 2 || modeOf(data) === "surface")
    return html`<p class="note">${t("rooms.needsPlane")}</p>`;

  /** @param {any} model */
  function pictured(model) {
    const key = JSON.stringify(model.hypothesis);
    if (!drawn.has(key)) drawn.set(key, pictureOf(model, view, data.inputs === 1 ? 1 : 2, GRID_SIZE));
    return /** @type {Picture} */ (drawn.get(key));
  }
  const [pictures, groups] = [entries.map(pictured), groupsOf(entries)];
  const alike = commonest(entries);
  const average = activity.own_sample && meanCurve(alike.map(pictured));
  const opacity = Math.min(0.9, Math.max(0.15, 2 / Math.sqrt(entries.length)));
  /** @type {Overlay} */
  function paintClass(frame) {
    entries.forEach(({ terms }, index) => {
      const { color } = groups.find(({ counts }) => counts.includes(terms)) ?? groups[0];
      paintOutline(frame, pictures[index], { color: faded(color, opacity), width: 1.75 });
    });
    if (average) paintOutline(frame, average, { width: 3 });
    if (target) paintOutline(frame, pictured(target), { width: 2, dash: [6, 5] });
  }
  // With a sample each, the common one was nobody's.
  const shown = activity.own_sample ? { ...data, ...NO_POINTS } : data;
  const { ink } = palette.value;
  const caption = html`<p class="keys">
    ${groups.map(({ color, label }) => html`<${Key} look="series" color=${color}>${label}<//>`)}
    ${average && html`<${Key} look="series" color=${ink}>${t("rooms.mean", { terms: t("rooms.terms", { count: alike[0].terms }) })}<//>`}
    ${target && html`<${Key} look="series dashed" color=${ink}>${t("rooms.target")}<//>`}
  </p>`;
  return html`<div class="room-plot" data-testid="room-plot" data-count=${entries.length}>
    <${Plot} scene=${{ data: shown, view, palette: palette.value, overlays: [paintClass] }} words=${t} tool="move" caption=${caption} />
  </div>`;
}

/** @param {{activity: Activity, hasBars: boolean}} props */
export function ClassPicture({ activity, hasBars }) {
  const results = useResults(activity);
  const isRevealed = activity.state === "revealed";
  /** @type {Entry[]} */
  const entries = ((hasBars || isRevealed) && results?.entries) || [];
  const met = entries.filter(({ reason }) => reason === "goal_met").length;
  return html`<div class="room-class ${isRevealed ? "revealed" : ""}">
    <${Boundaries} ...${{ activity, entries }} target=${isRevealed && results?.target} />
    <${Fitted}>
      <${Heading} activity=${activity} />
      ${
        isRevealed
          ? html`${activity.goal && html`<p class="room-goal" data-testid="room-met">${t("rooms.metBy", { met, count: entries.length })}</p>`}
            ${results && html`<${ClassErrors} entries=${entries} height=${260} />`}`
          : html`<p class="muted">${withSubscripts(t(activity.own_sample ? "rooms.sealed.own" : activity.learner ? "rooms.sealed.fixed" : "rooms.sealed"))}</p>`
      }
      <${Outcome} activity=${activity} />
    <//>
  </div>`;
}
