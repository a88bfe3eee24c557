// The class's predictions in a lesson. It is fetched apart, as a lesson's words need KaTeX.
import { catalog } from "../lessons/catalog.js";
import { Words } from "../lessons/markup.js";
import { useAnswer } from "../ui/hooks.js";
import { html } from "../ui/html.js";
import { loadStylesheet } from "../ui/lazy.js";
import { useResults } from "./parts.js";
import { Votes } from "./choices.js";

await loadStylesheet("vendor/katex.css");

/** @param {{activity: import("./room.js").Activity}} props */
export default function LessonVotes({ activity }) {
  const lesson = catalog.value?.lessons.find(({ id }) => id === activity.lesson);
  const isRevealed = activity.state === "revealed";
  const { answer } = useAnswer(
    () => (isRevealed ? { route: "lessons/measure", body: { lesson: activity.lesson, step: 1 } } : null),
    [activity.lesson, isRevealed],
  );
  const rounds = useResults(activity)?.rounds;
  /** @param {string} text */
  const words = (text) => html`<${Words} text=${text} />`;
  return (
    lesson &&
    html`<${Votes} question=${lesson.question} choices=${lesson.choices} right=${answer?.right.indexOf(true)} ...${{ rounds, words }} />`
  );
}
