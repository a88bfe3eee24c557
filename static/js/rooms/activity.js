// One activity as a student has it. The teacher's preview is the same screen.
import { useLayoutEffect, useState } from "preact/hooks";
import { guide } from "../lessons/address.js";
import { route } from "../state/interface.js";
import { html } from "../ui/html.js";
import { isAtActivity, Staged, showAddressOf } from "./borrowed-playground.js";
import { Challenge } from "./challenge.js";
import { Exercise } from "./exercise.js";
import { useLessonChanges } from "./lesson-changes.js";
import { NumberQuestion } from "./number.js";
import { current, takesAnswers } from "./outbox.js";
import { choiceIn, Poll, vote } from "./question.js";
import { isSelfPaced, isTeacher } from "./room.js";

/** @typedef {ScreenProps & {onEnd: () => void}} Props */

/** It waits at a question that is open to this student. After that, in a lecture, the step is the teacher's. @param {Props} props */
function Lesson({ activity, onEnd }) {
  const [ownStep, onStep] = useState(0);
  const choice = choiceIn(activity) ?? null;
  const isLed = !isSelfPaced.value && !isTeacher.value && activity.id === current.value?.id;
  const mustAnswer =
    takesAnswers(activity) && activity.state === "open" && choice === null && !isTeacher.value;
  useLessonChanges(isLed ? activity.id : undefined);
  useLayoutEffect(() => {
    /** @param {number} chosen */
    const onChoose = (chosen) => activity.state === "open" && vote(activity, chosen);
    const steps = mustAnswer
      ? { step: 0 }
      : isLed
        ? { step: activity.step }
        : { step: ownStep, onStep, onEnd };
    /** @param {string} id */
    const mine = (id) => (id === activity.lesson ? { choice, onChoose, ...steps } : null);
    guide.value = mine;
    return () => {
      if (guide.peek() === mine) guide.value = null;
    };
  }, [activity, choice, isLed, ownStep]);
  return null;
}

/** @param {Props} props */
const Setup = ({ activity, onDisplaced }) =>
  html`<${Staged} stored=${activity.workspace} onDisplaced=${onDisplaced} />`;

export const SCREENS = {
  lesson: Lesson,
  setup: Setup,
  poll: Poll,
  exercise: Exercise,
  number: NumberQuestion,
  challenge: Challenge,
};

/** Takes the page to where the activity is shown. `onDisplaced` is called if the student goes elsewhere. @param {Props} props */
export function StudentScreen(props) {
  const { id, kind, lesson } = props.activity;
  useLayoutEffect(() => {
    showAddressOf(props.activity);
    return route.subscribe(() => isAtActivity(props.activity) || props.onDisplaced());
  }, [id, lesson]);
  return html`<${SCREENS[kind]} key=${kind === "setup" ? kind : id} ...${props} />`;
}
