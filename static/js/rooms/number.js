// A question whose answer is a number, perhaps one to work out from the student's own points.
import { useEffect, useMemo, useState } from "preact/hooks";
import { formatNumber } from "../format.js";
import { t } from "../i18n.js";
import { Plot } from "../plot/plot.js";
import { readStored, writeStored } from "../state/storage.js";
import { withSubscripts } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { palette } from "../ui/palette.js";
import { Bars, RightAndWrong } from "./bars.js";
import { saveFile } from "./files.js";
import { keyFor } from "./memberships.js";
import { sendAnswer } from "./outbox.js";
import { Button, Copyable, Field, Problem, submitting, useAction, useResults } from "./parts.js";
import { Question } from "./question.js";
import { seat } from "./room.js";
import { describeResult } from "./wording.js";
import { challengeWorkspace } from "./workspaces.js";

/** The points are written out, so the cell needs no server and no secret. @param {Activity} activity */
function notebookCell({ X, y, test }) {
  const arrays = Object.entries({ X, y, ...(test && { X_test: test.X, y_test: test.y }) });
  const lines = arrays.map(([name, values]) => `${name} = np.array(${JSON.stringify(values)})\n`);
  return `import numpy as np\n\n${lines.join("")}`;
}

/** @param {{activity: Activity}} props */
export function DataDownloads({ activity }) {
  const { id } = activity;
  const [isShown, setShown] = useState(false);
  /** @param {string} part */
  const save = (part) => saveFile(`${id}-${part}.csv`, `activities/${id}/points.csv?part=${part}`);
  return html`<div class="room-buttons">
      <${Button} name="csv" icon="download" onClick=${() => save("train")} />
      ${activity.test && html`<${Button} name="testCsv" icon="download" onClick=${() => save("test")} />`}
      <${Button} name="notebook" aria-pressed=${isShown} onClick=${() => setShown(!isShown)} />
    </div>
    ${isShown && html`<${Copyable} text=${notebookCell(activity)} name="notebook" action="copyCell" testid="room-cell" wrap="off" rows="4" />`}`;
}

/** The points alone: the playground would work the answer out. @param {{activity: Activity}} props */
function Sample({ activity }) {
  const sample = { ...activity, test: undefined };
  const { data, view } = useMemo(() => challengeWorkspace(sample), [JSON.stringify(activity.X)]);
  return html`<p class="muted">${t(activity.own_sample ? "rooms.points.own" : "rooms.points.common", { count: data.y.length })}</p>
    <${DataDownloads} activity=${activity} />
    ${data.inputs <= 2 && html`<div class="room-sample"><${Plot} scene=${{ data, view, palette: palette.value }} words=${t} tool="move" /></div>`}`;
}

/** @param {{activity: Activity}} props */
function NumberForm({ activity }) {
  const { answer, state, round } = activity;
  // What is typed outlasts a reload, until an answer arrives from here or from another device.
  const key = keyFor(`typed.${activity.id}.${round}.${answer?.sequence}`, seat.value);
  const [typed, setTyped] = useState(() => readStored(key, "sessionStorage"));
  useEffect(() => void writeStored(key, typed, "sessionStorage"), [typed]);
  const { run, error } = useAction();
  const value = (state === "open" ? typed : null) ?? answer?.value ?? "";
  return html`<form class="room-line" onSubmit=${submitting(() => run(() => sendAnswer(activity, { value, round })))}>
      <${Field} name="value" value=${value} onInput=${setTyped} required maxlength="100" disabled=${state !== "open"} />
      ${state === "open" && html`<${Button} name="send" type="submit" class="primary" />`}
    </form>
    <${Problem} error=${error} />`;
}

/** Until the reveal, the bars do not tell which value is right. @param {{results: any, tolerance: number, isRevealed: boolean}} props */
function Values({ results, tolerance, isRevealed }) {
  /** @type {{value: number, count: number}[]} */
  const values = results.values ?? [];
  if (!isRevealed && results.values)
    return html`<${Bars} rows=${values.map(({ value }) => ({ label: formatNumber(value, 6) }))} rounds=${[values.map(({ count }) => count)]} />`;
  const wrong = values.filter(({ value }) => Math.abs(value - results.right) > tolerance * (1 + 1e-9));
  return html`<${RightAndWrong} results=${results} wrong=${wrong.map(({ value, count }) => [formatNumber(value, 6), count])} />`;
}

/** @param {ScreenProps} props */
export function NumberQuestion({ activity, hasBars, onDisplaced }) {
  const { state, right, tolerance, ask, own_sample: isOwn } = activity;
  const [isRevealed, isProjector] = [state === "revealed", hasBars !== undefined];
  const results = useResults(isRevealed || hasBars ? activity : null);
  const hasRight = isRevealed && typeof right === "number" && !(isOwn && isProjector);
  const result = ask && describeResult(ask);
  const within = t(tolerance ? "rooms.within" : "rooms.exactly", { tolerance: formatNumber(tolerance, 6) });
  return html`<${Question} ...${{ activity, results, onDisplaced }}>
    <p class="muted">${withSubscripts(result && !activity.question.includes(result) ? `${t("rooms.askedFor", { result })} · ${within}` : within)}</p>
    ${!isProjector && html`<${NumberForm} key=${activity.round} activity=${activity} />`}
    ${hasRight && html`<p class="room-goal" data-testid="room-right-value">${t("rooms.rightIs", { value: formatNumber(right, 6) })}</p>`}
    ${results && html`<${Values} ...${{ results, tolerance, isRevealed }} />`}
    ${isProjector ? isOwn && !results && html`<p class="muted">${t("rooms.ownNumbers")}</p>` : activity.X && html`<${Sample} activity=${activity} />`}
  <//>`;
}
