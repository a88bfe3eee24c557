// Opens an exercise's points and weights in the playground.
import { t } from "../i18n.js";
import { scoresOf } from "../math/hypothesis.js";
import { adopt } from "../state/autosave.js";
import { ownWorkspace } from "../state/store.js";
import { emptyWorkspace, inMode, modeOf } from "../state/workspace.js";
import { modelOf, sceneOf } from "./figure.js";

const STEPS = [-4, -2, 0, 2, 4];

/** @param {import("./question.js").Shown} question */
export function openInPlayground(question) {
  const { given, learner, terms } = question;
  let { data, view } = sceneOf(question);
  const [mode, weights] = [modeOf(data), given.w ?? null];
  // The playground shows weights only beside both classes, so it is given points that they agree with.
  if (given.x) {
    const opposite = weights.slice(1).map((/** @type {number} */ w) => -2.5 * given.y * Math.sign(w));
    data = { ...data, X: [given.x, opposite], y: [data.y[0], 1 - data.y[0]] };
  } else if (!given.X) {
    const X = STEPS.flatMap((x1) => STEPS.map((x2) => [x1, x2]));
    const [scores] = scoresOf(modelOf(question, weights), X);
    data = { ...data, X, y: Array.from(scores, (score) => Number(score > 0)) };
    view = { x1: [-4.5, 4.5], x2: [-4.5, 4.5] };
  }
  const empty = emptyWorkspace(mode);
  const model = learner ? { learner: { model: learner, init: weights } } : { weights };
  const transform = { ...empty.transform, ...(terms[1] !== "x1" && { degree: 2, terms }) };
  const { shelf } = inMode(ownWorkspace.peek(), mode);
  const message = t(given.X ? "practice.opened" : "practice.opened.added");
  adopt({ ...empty, data, view, transform, shelf, ...model }, { message });
  location.hash = "/";
  scrollTo(0, 0);
}
