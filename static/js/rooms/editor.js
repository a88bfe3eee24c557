// The forms in which a teacher writes a poll or sets a challenge, about what is on the screen.
import { useMemo, useState } from "preact/hooks";
import { parseNumber } from "../format.js";
import { t } from "../i18n.js";
import { announce } from "../state/interface.js";
import { withShownSplit } from "../state/shown.js";
import { workspace } from "../state/store.js";
import { Checkbox, withSubscripts } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { activityWith, putActivity, tasks } from "./outbox.js";
import { Button, Problem, submitting, TextField } from "./parts.js";
import { isSelfPaced } from "./room.js";
import { pointsOnScreen } from "./workspaces.js";

const MOST_CHOICES = 8;

/** Such as poll-2. It also heads the activity's column of grades. @param {string} kind */
function freeId(kind) {
  let number = tasks.value.filter((task) => task.kind === kind).length + 1;
  while (activityWith(`${kind}-${number}`)) number++;
  return `${kind}-${number}`;
}

/** @param {{kind: string, fields: () => object, isReady?: boolean, onClose: () => void, children: unknown}} props */
function Form({ kind, fields, isReady = true, onClose, children }) {
  const [question, setQuestion] = useState("");
  const [due, setDue] = useState("");
  const [outcome, setOutcome] = useState(/** @type {{error?: unknown, isSending?: boolean}} */ ({}));
  const id = useMemo(() => freeId(kind), []);
  /** @param {SubmitEvent} event */
  function send({ submitter }) {
    const state = submitter?.dataset.state;
    try {
      const activity = { kind, state, question, due: due ? new Date(due).toISOString() : null, ...fields() };
      setOutcome({ isSending: true });
      putActivity(id, activity, (error) => {
        if (error) return setOutcome({ error });
        if (state === "draft" || isSelfPaced.peek()) announce(t("rooms.added"));
        onClose();
      });
    } catch (error) {
      setOutcome({ error });
    }
  }
  const disabled = !isReady || outcome.isSending;
  return html`<${Dialog} heading=${t(`rooms.kind.${kind}`)} look="room-dialog" onClose=${onClose}>
    <form class="stack" onSubmit=${submitting(send)}>
      <${TextField} name="question" value=${question} onInput=${setQuestion} required maxlength="2000" autofocus />
      ${children}
      ${isSelfPaced.value && html`<${TextField} name="due" type="datetime-local" value=${due} onInput=${setDue} />`}
      <${Problem} error=${outcome.error} />
      <div class="room-buttons">
        <${Button} name=${isSelfPaced.value ? "assign" : "ask"} type="submit" class="primary" data-state="open" disabled=${disabled} />
        <${Button} name="later" type="submit" data-state="draft" disabled=${disabled} />
      </div>
    </form>
  <//>`;
}

/** @param {{onClose: () => void}} props */
export function PollForm({ onClose }) {
  const [choices, setChoices] = useState(["", "", ""]);
  const [right, setRight] = useState("");
  const [hasScreen, setScreen] = useState(workspace.value.data.y.length > 0);
  const filled = [...choices.keys()].filter((row) => choices[row].trim());
  const fields = () => ({
    choices: filled.map((row) => choices[row]),
    right: right && filled.includes(Number(right) - 1) ? filled.indexOf(Number(right) - 1) : null,
    workspace: hasScreen ? { ...workspace.peek(), data: withShownSplit(), shelf: {} } : null,
  });
  /** The last box is always an empty one. @type {(row: number, text: string) => void} */
  function type(row, text) {
    const typed = choices.map((old, at) => (at === row ? text : old));
    setChoices(typed.at(-1) && typed.length < MOST_CHOICES ? [...typed, ""] : typed);
  }
  return html`<${Form} kind="poll" ...${{ fields, onClose }}>
    ${choices.map(
      (text, row) => html`<label class="room-field" title=${t("rooms.choice.help")}>
        <span>${t("rooms.choice", { number: row + 1 })}</span>
        <input type="text" autocomplete="off" data-testid="room-text-${row}" value=${text} required=${row < 2} maxlength="300"
          onInput=${(/** @type {any} */ event) => type(row, event.currentTarget.value)} />
      </label>`,
    )}
    <${TextField} name="rightNumber" class="masked" inputmode="numeric" value=${right} onInput=${setRight}
      pattern=${filled.map((row) => row + 1).join("|")} />
    <${Checkbox} label=${t("rooms.withScreen")} help=${t("rooms.withScreen.help")} testid="room-with-screen" checked=${hasScreen} onChange=${setScreen} />
  <//>`;
}

/** @param {{onClose: () => void}} props */
export function ChallengeForm({ onClose }) {
  const [error, setError] = useState("");
  const [terms, setTerms] = useState("");
  const [isOwn, setOwn] = useState(false);
  const points = pointsOnScreen();
  const dataset = points && "dataset" in points ? points.dataset : null;
  function fields() {
    const [most, count] = [error, terms].map((text) => (text.trim() ? parseNumber(text) : null));
    if ((most !== null && !(most > 0)) || (count !== null && !(Number.isInteger(count) && count > 0)))
      throw new Error(t("rooms.badGoal"));
    return {
      ...points,
      own_sample: isOwn && Boolean(dataset),
      goal: most || count ? { e_out: most, max_terms: count } : null,
    };
  }
  const about = dataset
    ? t("rooms.fromGenerator", { count: dataset.n })
    : t(points ? "rooms.fromPoints" : "rooms.noTest");
  return html`<${Form} kind="challenge" isReady=${Boolean(points)} ...${{ fields, onClose }}>
    <p class=${points ? "note" : "note warning"}>${withSubscripts(about)}</p>
    ${dataset && html`<${Checkbox} label=${t("rooms.ownSample")} help=${t("rooms.ownSample.help")} testid="room-own-sample" checked=${isOwn} onChange=${setOwn} />`}
    <div class="room-line">
      <${TextField} name="goalError" inputmode="decimal" value=${error} onInput=${setError} />
      <${TextField} name="goalTerms" inputmode="numeric" value=${terms} onInput=${setTerms} />
    </div>
  <//>`;
}
