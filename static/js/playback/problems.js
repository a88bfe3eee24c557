// The rows of weights that a run trains, each with its own trace.
import { sidesOf } from "../math/hypothesis.js";
import { traces } from "../state/frames.js";
import { nameOfClass } from "../ui/classes.js";

/**
 * Each row of weights with its own trace, its positive class and its name.
 * @param {Run} run
 * @returns {{trace: Trace, positive: number, name?: string}[]}
 */
export function problemsOf({ answer }) {
  const { kind, classes } = answer.hypothesis;
  const [first] = traces.value;
  if (kind === "multinomial") {
    return classes.map((slot, row) => ({
      trace: { ...first, weights: first.weights.map((matrix) => matrix[row]) },
      positive: slot,
      name: nameOfClass(slot),
    }));
  }
  if (!answer.trace?.classifiers) return [{ trace: first, positive: classes?.[1] }];
  return traces.value.map((trace, row) => {
    const slots = sidesOf(answer.hypothesis, row);
    return { trace, positive: slots[0], name: slots.map(nameOfClass).join(" : ") };
  });
}
