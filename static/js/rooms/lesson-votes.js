// The class's predictions in a lesson. It is fetched apart, as a lesson's words need KaTeX.
import { catalog } from "../lessons/catalog.js";
import { Words } from "../lessons/markup.js";
import { useAnswer } from "../ui/hooks.js";
import { html } from "../ui/html.js";
import { loadStylesheet } from "../ui/lazy.js";
import { Bars } from "./bars.js";
import { useResults } from "./parts.js";
import { Fitted } from "./question.js";

await loadStylesheet("vendor/katex.css");

/** @param {{activity: Activity}} props */
export default function LessonVotes({ activity }) {
  const lesson = catalog.value?.lessons.find(({ id }) => id === activity.lesson);
  const isRevealed = activity.state === "revealed";
  const { answer } = useAnswer(
    () => (isRevealed ? { route: "lessons/measure", body: { lesson: activity.lesson, step: 1 } } : null),
    [activity.lesson, isRevealed],
  );
  const rounds = useResults(activity)?.rounds;
  if (!lesson) return null;
  const rows = lesson.choices.map((text, choice) => ({
    label: html`<${Words} text=${text} />`,
    isRight: answer?.right[choice],
  }));
  return html`<${Fitted}>
    <h2 id="room-question" class="room-question"><${Words} text=${lesson.question} /></h2>
    <${Bars} rows=${rows} rounds=${rounds} isNumbered />
  <//>`;
}
