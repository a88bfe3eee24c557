// The fields of each kind of activity, for the editor. A field shows part of the body that is sent, and changes it.
import { useEffect, useState } from "preact/hooks";
import { language, t } from "../i18n.js";
import { catalog, loadCatalog } from "../lessons/catalog.js";
import { rateOf } from "../panels/model-options.js";
import { withDefaults } from "../state/learners.js";
import { effectiveLearner, transformRequest } from "../state/request.js";
import { edit, workspace } from "../state/store.js";
import { withSubscripts } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { useLoaded } from "../ui/use-loaded.js";
import { plan } from "./outbox.js";
import { Button, Field, NumberField, Tick, TimeField, useListed } from "./parts.js";
import { resultsOf, resultsOnScreen } from "./result-picker.js";
import { isSelfPaced, members } from "./room.js";
import { arePointsHeld } from "./screen-sharing.js";
import { describeMethod, describeResult, describeWholeMethod, FORMULA, Text } from "./wording.js";
import { pointsOnScreen, screenAsWorkspace } from "./workspaces.js";

/** @typedef {Record<string, any>} Body an activity as PUT takes it; undefined fields are not sent */
/** @typedef {(props: {body: Body, set: (changes: Body) => void, onPick: () => void, stored: Activity | null}) => unknown} EditorField */

const MOST_CHOICES = 8;
const NO_SOURCE = Object.fromEntries(
  ["X", "y", "test", "task", "labels", "columns", "dataset", "own_sample"].map((name) => [name, undefined]),
);

/** @type {Record<string, string[]>} */
export const KINDS = {
  poll: ["question", "choices", "rightChoice", "withScreen"],
  exercise: ["exercise", "tries"],
  number: ["result", "question", "rightValue", "source", "withScreen"],
  challenge: ["question", "source", "method", "goal"],
  lesson: ["lesson"],
  setup: ["title", "setup"],
};
export const MORE_FIELDS = ["explanation", "title", "points", "due"];

/** Students' own code must get the same result, so every option is spelt out and the rows go in turn. @type {(learner: Learner) => Learner} */
function repeatable(learner) {
  const spelt = withDefaults(learner);
  return {
    ...spelt,
    ...("eta" in spelt && { eta: rateOf(spelt) }),
    ...(spelt.order && { order: "cycle" }),
    ...(spelt.base && { base: repeatable(spelt.base) }),
  };
}

/** Otherwise the screen would show the results of another run than the one that is asked for. */
export function showRepeatableRun() {
  const [shown, learner] = [workspace.peek().learner, repeatable(workspace.peek().learner)];
  if (JSON.stringify(learner) !== JSON.stringify(shown)) edit({ learner });
}

/** The points on the screen, and for a number the method too. @param {Body} body */
function fromScreen({ ask, own_sample: isOwn }) {
  if (ask) showRepeatableRun();
  const [points, work] = [pointsOnScreen(!ask || ask.startsWith("e_out")), workspace.peek()];
  const [learner, transform] = [repeatable(effectiveLearner(work)), transformRequest(work.transform)];
  const sample = points &&
    "dataset" in points && { own_sample: isOwn ?? (Boolean(ask) && isSelfPaced.peek()) };
  return { ...NO_SOURCE, ...points, ...sample, ...(ask && { learner, transform, seed: work.seed }) };
}

/** The changes that make a number ask for a result, or with "" for a typed value. @type {(ask: string, body: Body, keepsSource?: boolean) => Body} */
export function asking(ask, body, keepsSource) {
  if (!ask)
    return { ...NO_SOURCE, ask: undefined, learner: undefined, transform: undefined, seed: undefined };
  /** @param {string} path */
  const usual = (path) => t("rooms.whatIs", { result: describeResult(path) });
  const isReworded = body.question && body.question !== (body.ask && usual(body.ask));
  const question = isReworded ? body.question : usual(ask);
  const source = keepsSource ? {} : fromScreen({ ...body, ask });
  return { ...source, ask, question, right: undefined, workspace: undefined };
}

/** A poll has the plot only if it is asked on the spot. @type {(kind: string, isPlanning: boolean, question?: string) => Body} */
export function blankActivity(kind, isPlanning, question = "") {
  const isWorthShowing = !isPlanning && workspace.peek().data.y.length && !arePointsHeld.peek();
  const usual = {
    poll: () => ({ question, choices: [], workspace: isWorthShowing ? screenAsWorkspace() : undefined }),
    exercise: () => ({ tries: 3 }),
    number: () => ({ question, tolerance: 0.005 }),
    challenge: () => ({ question, ...fromScreen({}) }),
    setup: () => ({ workspace: screenAsWorkspace() }),
  }[kind];
  return { kind, ...(kind !== "setup" && { points: 1 }), ...usual?.() };
}

/** Without its blank choices, and with null for any other text that was emptied. @type {(body: Body) => Body} */
export function toSend(body) {
  const sent = Object.fromEntries(
    Object.entries(body).map(([name, value]) => [name, value === "" ? null : value]),
  );
  if (!body.choices) return sent;
  const filled = [...body.choices.keys()].filter((row) => body.choices[row].trim());
  return {
    ...sent,
    choices: filled.map((row) => body.choices[row]),
    right: filled.includes(body.right) ? filled.indexOf(body.right) : null,
  };
}

/** A right answer is hidden as it is typed, if a class may be watching. */
const secrecy = () => (!isSelfPaced.value && members.value.length ? "masked" : "");

/** @param {string | undefined} text */
const rendered = (text) =>
  text && FORMULA.test(text) && html`<p class="room-rendered"><${Text} text=${text} /></p>`;

/** A field that is one value of the body, under its own name. @type {(Input: Function, name: string, attributes?: object) => EditorField} */
const plain =
  (Input, name, attributes) =>
  ({ body, set }) =>
    html`<${Input} name=${name === "title" ? "shortTitle" : name} value=${body[name] ?? ""} onInput=${(/** @type {unknown} */ value) => set({ [name]: value })} ...${attributes} />
    ${Input === Field && rendered(body[name])}`;

/** @type {(Shown: EditorField, applies: (body: Body) => unknown) => EditorField} */
const only = (Shown, applies) => (props) => applies(props.body) && html`<${Shown} ...${props} />`;

/** @type {(name: string, value: string, options: string[][], onInput: (value: string) => void, required?: boolean) => unknown} */
const select = (name, value, options, onInput, required) =>
  html`<${Field} tag="select" ...${{ name, value, onInput, required }}>
    ${options.map(([value, label]) => html`<option key=${value} value=${value}>${label}</option>`)}<//>`;

/** @type {(name: string, value: string | undefined, listed: {id: string, lecture: number, title: string}[], set: (changes: Body) => void) => unknown} */
function byLecture(name, value, listed, set) {
  const options = listed.map(({ id, lecture, title }) => [id, `${lecture} · ${title}`]);
  return select(name, value ?? "", [["", ""], ...options], (id) => set({ [name]: id }), true);
}

const LONG_TEXT = { tag: "textarea", rows: 2, maxlength: 2000 };
const isHomework = () => isSelfPaced.value;

/** @type {Record<string, EditorField>} */
export const FIELDS = {
  question: plain(Field, "question", { ...LONG_TEXT, required: true, autofocus: true }),
  explanation: only(plain(Field, "explanation", LONG_TEXT), ({ kind }) => kind !== "lesson"),
  title: plain(Field, "title", { maxlength: 100 }),
  points: plain(NumberField, "points", { min: 0, max: 100, required: true, size: 4 }),
  due: only(plain(TimeField, "due"), (body) => isHomework() || body.due),
  tries: only(plain(NumberField, "tries", { min: 1, max: 20, isWhole: true, required: true }), isHomework),

  choices({ body: { choices }, set }) {
    // The last box is always an empty one.
    const rows = [...Array(Math.min(MOST_CHOICES, Math.max(3, choices.findLastIndex(Boolean) + 2))).keys()];
    /** @type {(row: number) => (text: string) => void} */
    const typing = (row) => (text) =>
      set({ choices: rows.map((at) => (at === row ? text : (choices[at] ?? ""))) });
    const box = (
      /** @type {number} */ row,
    ) => html`<div class="room-line room-option"><${Field} name="choice" label=${row + 1} aria-label=${t("rooms.choice", { number: row + 1 })} data-testid="room-text-${row}"
        value=${choices[row] ?? ""} required=${row < 2} maxlength="300" onInput=${typing(row)} />${rendered(choices[row])}</div>`;
    return rows.map(box);
  },

  rightChoice: ({ body: { right, choices }, set }) =>
    html`<${NumberField} name="rightNumber" class=${secrecy()} value=${Number.isInteger(right) ? right + 1 : null} min=${1} max=${MOST_CHOICES} isWhole
      pattern=${[...choices.keys()].flatMap((row) => (choices[row].trim() ? [row + 1] : [])).join("|")}
      onInput=${(/** @type {number | null} */ number) => set({ right: number && number - 1 })} />`,

  withScreen: ({ body, set }) =>
    !body.ask &&
    html`<${Tick} name="withScreen" value=${body.workspace} onInput=${(/** @type {boolean} */ isOn) => set({ workspace: isOn ? screenAsWorkspace() : undefined })} />`,

  setup: ({ body, set }) =>
    html`<p class="note">${t("rooms.points.common", { count: body.workspace.data.y.length })}${" "}
      <${Button} name="retake" class="link" onClick=${() => set({ workspace: screenAsWorkspace() })} /></p>`,

  lesson({ body, set }) {
    useEffect(() => void loadCatalog(), [language.value]);
    const [first] = useState(body.lesson);
    const free = catalog.value?.lessons.filter(({ id }) =>
      first ? id === first : !plan.value.some(({ lesson }) => lesson === id),
    );
    return byLecture("lesson", body.lesson, free ?? [], set);
  },

  exercise({ body, set }) {
    const all = useListed("exercises").map(({ name, lecture }) => ({
      id: name,
      lecture,
      title: t(`exercise.${name}`),
    }));
    return byLecture("exercise", body.exercise, all, set);
  },

  result({ body, set, onPick, stored }) {
    const own = useLoaded(() => stored && resultsOf(stored, body.dataset || body.test), [stored?.id]).value;
    const asks = [
      ...new Set([...(stored ? (own ?? []) : resultsOnScreen()), ...(body.ask ? [body.ask] : [])]),
    ];
    const options = [["", t("rooms.result.typed")], ...asks.map((ask) => [ask, describeResult(ask)])];
    return html`<div class="room-line">${select("result", body.ask ?? "", options, (ask) => set(asking(ask, body, Boolean(stored))))}
      <${Button} name="pick" disabled=${!resultsOnScreen().length} onClick=${onPick} /></div>`;
  },

  rightValue: ({ body, set }) =>
    html`<div class="room-line">
      ${!body.ask && html`<${NumberField} name="rightValue" class=${secrecy()} required value=${body.right} onInput=${(/** @type {number} */ right) => set({ right })} />`}
      <${NumberField} name="tolerance" required min=${0} value=${body.tolerance} onInput=${(/** @type {number} */ tolerance) => set({ tolerance })} />
    </div>`,

  source({ body, set }) {
    const { kind, ask, dataset, y } = body;
    if (kind === "number" && !ask) return null;
    const about = t(`rooms.${dataset ? "fromGenerator" : y ? "fromPoints" : "noTest"}`, {
      count: dataset?.n ?? y?.length,
    });
    return html`<p class=${dataset || y ? "note" : "note warning"}>${withSubscripts(about)} ${ask && describeWholeMethod(body)}${" "}
        <${Button} name="retake" class="link" onClick=${() => set(fromScreen(body))} /></p>
      ${dataset && html`<${Tick} name="ownSample" value=${body.own_sample} onInput=${(/** @type {boolean} */ isOn) => set({ own_sample: isOn })} />`}`;
  },

  method({ body, set }) {
    const [first] = useState(body.learner);
    const whole = effectiveLearner(workspace.value);
    /** @type {(learner: Body) => Body} */
    const bare = (learner) => {
      const { model, optimizer, base } = withDefaults(/** @type {any} */ (learner));
      return { model, optimizer, base: base && bare(base) };
    };
    const offered = [first, bare(whole), withDefaults(whole)].filter(Boolean);
    const options = new Map(offered.map((learner) => [JSON.stringify(learner), describeMethod(learner)]));
    /** @param {string} text */
    const choose = (text) => set({ learner: text ? JSON.parse(text) : undefined });
    return html`${select("method", JSON.stringify(body.learner) ?? "", [["", t("rooms.method.free")], ...options], choose)}
      <p class="muted">${t("rooms.method.help")}</p>`;
  },

  goal({ body: { goal }, set }) {
    /** @type {(name: string) => (value: number | null) => void} */
    const typing = (name) => (value) => {
      const typed = { ...goal, [name]: value };
      set({ goal: Object.values(typed).some((each) => each !== null) ? typed : null });
    };
    return html`<div class="room-line">
      <${NumberField} name="goalError" min=${Number.MIN_VALUE} value=${goal?.e_out} onInput=${typing("e_out")} />
      <${NumberField} name="goalTerms" min=${1} isWhole value=${goal?.max_terms} onInput=${typing("max_terms")} />
    </div>`;
  },
};
