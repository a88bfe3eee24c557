// Everything that is fetched on demand, and where it applies.
import { computed } from "@preact/signals";
import { isIterative } from "../state/learners.js";
import { effectiveLearner } from "../state/request.js";
import { task } from "../state/store.js";
import { setup } from "../state/trainer.js";

const runningModel = computed(() => effectiveLearner(setup.value).model);
export const takesSteps = computed(() => isIterative(effectiveLearner(setup.value)));
const isMulticlass = computed(() => ["ova", "ovo", "multinomial"].includes(runningModel.value));

/** @typedef {import("../ui/lazy.js").Part<any> & {applies: () => boolean, isWide?: boolean}} Tab */

/** @type {Tab[]} */
export const TABS = [
  { name: "training", load: () => import("../views/training/index.js"), applies: () => true },
  {
    name: "errors",
    load: () => import("../views/errors/index.js"),
    applies: () => task.value === "classification" && !isMulticlass.value,
  },
  { name: "zspace", load: () => import("../views/zspace/index.js"), applies: () => !isMulticlass.value },
  { name: "classes", load: () => import("../views/classes/index.js"), applies: () => isMulticlass.value },
  { name: "experiments", load: () => import("../experiments/index.js"), applies: () => true, isWide: true },
];

export const PLAYBACK = { name: "playback", load: () => import("../playback/index.js") };
export const PLAYBACK_UPDATE = { name: "playback", load: () => import("../playback/update.js") };
export const LESSONS = { name: "lessons", load: () => import("../lessons/index.js") };
export const IMPORT = { name: "import", load: () => import("../import/index.js") };
export const SHARE = { name: "share", load: () => import("../share/index.js") };
export const EMBED = { name: "share", load: () => import("../share/embed.js") };
export const EXPORT = { name: "export", load: () => import("../export/index.js") };
