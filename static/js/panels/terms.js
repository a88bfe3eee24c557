// A tick for each term of Φ, terms typed in, and the scaling of the inputs.
import { useState } from "preact/hooks";
import { describeError, post } from "../api.js";
import { formatTerm, plainTerm } from "../format.js";
import { t } from "../i18n.js";
import { offeredTerms, setPolynomial, setTerms } from "../state/offered-terms.js";
import { activeTerms, data, edit, inputs, transform } from "../state/store.js";
import { Checkbox, worded } from "../ui/controls.js";
import { html } from "../ui/html.js";

export function TermTicks() {
  const active = activeTerms.value;
  /** @type {(term: string) => (isTicked: boolean) => void} */
  const tick = (term) => (isTicked) =>
    setTerms(isTicked ? [...active, term] : active.filter((other) => other !== term), {});
  /** @param {string} term */
  const box = (
    term,
  ) => html`<${Checkbox} key=${term} look="term" label=${formatTerm(term)} help=${t("features.term.help")}
    testid="term-${term}" checked=${active.includes(term)} onChange=${tick(term)} />`;
  return html`<div class="terms" role="group" aria-label=${t("features.terms")}>${offeredTerms(transform.value, active).map(box)}</div>`;
}

/** The box ends its column, so a message under it may be out of sight. @param {Element | null} message */
const reveal = (message) => void message?.scrollIntoView({ block: "nearest" });

function TermBox() {
  const [problem, setProblem] = useState(/** @type {unknown} */ (null));
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  async function add(event) {
    event.preventDefault();
    const box = /** @type {HTMLInputElement} */ (event.currentTarget.elements[0]);
    const typed = plainTerm(box.value);
    if (!typed) return;
    try {
      // The server owns the grammar; a term that it refuses never reaches the model.
      const X = data.value.X.length ? data.value.X : [Array(inputs.value).fill(0.5)];
      await post("train/linear-regression", {
        X,
        y: X.map(() => 0),
        view: null,
        transform: { terms: [typed], scale: transform.value.scale },
      });
    } catch (error) {
      setProblem(error);
      return;
    }
    // |x1| and abs(x1) would be two ticks with one name.
    const offered = offeredTerms(transform.value, activeTerms.value);
    const term =
      offered.find((other) => formatTerm(other) === formatTerm(typed)) ?? typed.replace(/\s+/g, "");
    setTerms([...activeTerms.value, term], { typed: [...new Set([...transform.value.typed, term])] });
    box.value = "";
  }
  return html`<form class="row" title=${t("features.type.help")} onSubmit=${add}>
      <input data-testid="term-box" aria-label=${t("features.type")} aria-invalid=${Boolean(problem)} autocomplete="off" autocapitalize="off"
        spellcheck=${false} placeholder=${t("features.example", { term: inputs.value === 1 ? "sin(pi*x1)" : "abs(x1-x2)" })} onInput=${() => setProblem(null)} />
      <button type="submit" class="snug">${t("features.add")}</button>
    </form>
    ${problem && html`<p ref=${reveal} class="note warning" role="alert" data-testid="term-problem">${describeError(problem)}</p>`}`;
}

function ScaleSwitch() {
  return html`<${Checkbox} ...${worded("features.scale")} testid="scale" checked=${transform.value.scale}
    onChange=${(/** @type {boolean} */ scale) => edit({ transform: { ...transform.value, scale } })} />`;
}

function PowersSwitch() {
  if (inputs.value === 1) return null;
  return html`<${Checkbox} ...${worded("features.powers")} testid="powers-only" checked=${transform.value.mixed === false}
    onChange=${(/** @type {boolean} */ isOn) => setPolynomial({ mixed: isOn ? false : undefined })} />`;
}

export default function Terms() {
  return html`<${TermTicks} /><div class="switches"><${ScaleSwitch} /><${PowersSwitch} /></div><${TermBox} />`;
}
