// The lessons: their list at #/lessons, and one of them at #/lessons/<id>.
import { useEffect, useLayoutEffect } from "preact/hooks";
import { describeError } from "../api.js";
import { language } from "../i18n.js";
import { Button } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { loadStylesheet } from "../ui/lazy.js";
import { readAddress } from "./address.js";
import { catalog, catalogError, loadCatalog } from "./catalog.js";
import { LessonList } from "./list.js";
import { Player } from "./player.js";
import { leaveLesson } from "./scenes.js";
import { undoArrangement } from "./step-layout.js";

const SHEETS = [
  "vendor/katex",
  "css/lesson-list",
  "css/lesson-stage",
  "css/lesson-views",
  "css/lesson-words",
  "css/tints",
];
await Promise.all(SHEETS.map((name) => loadStylesheet(`${name}.css`)));

export default function Lessons() {
  useEffect(() => void loadCatalog(), [language.value]);
  const { id, step } = readAddress();
  const { lessons, faults, formulas } = catalog.value ?? {};
  const lesson = lessons?.find((candidate) => candidate.id === id);
  // One lesson gives way to the next with no glimpse of the student's own points.
  useLayoutEffect(() => (lesson ? leaveLesson : undefined), [Boolean(lesson)]);
  useLayoutEffect(() => (lesson ? undoArrangement : undefined), [Boolean(lesson)]);
  const isLoading = !catalogError.value && catalog.value?.language !== language.value;
  return html`
    ${isLoading && html`<div class="unseen" aria-busy="true"></div>`}
    ${
      catalogError.value &&
      html`<p class="note warning" role="alert">${describeError(catalogError.value)}${" "}
        <${Button} words="lessons.retry" class="link" onClick=${loadCatalog} /></p>`
    }
    ${lesson && html`<${Player} key=${id} lesson=${lesson} linkedStep=${step} />`}
    ${lessons && !lesson && html`<${LessonList} lessons=${lessons} faults=${faults} formulas=${formulas} missing=${id} />`}`;
}
