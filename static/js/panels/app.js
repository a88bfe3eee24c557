// The page's layout.
import { computed, effect, useSignalEffect } from "@preact/signals";
import { t } from "../i18n.js";
import { isUnfolded } from "../state/folds.js";
import {
  hiddenParts,
  isCodeOpen,
  isEmbedded,
  isInLessons,
  isOpening,
  isOpeningLink,
  isPractising,
  isStale,
  roomPanel,
  wantsRooms,
} from "../state/interface.js";
import { isIterative } from "../state/learners.js";
import { pendingPreset } from "../state/presets.js";
import { effectiveLearner } from "../state/request.js";
import { source } from "../state/shown.js";
import { mode } from "../state/store.js";
import { hasStarted, isSettled, setup } from "../state/trainer.js";
import { html } from "../ui/html.js";
import { Lazy } from "../ui/lazy.js";
import { DataPanel } from "./data-panel.js";
import { Dialogs } from "./dialogs.js";
import { FeaturePanel } from "./feature-panel.js";
import { Header } from "./header.js";
import { Legend } from "./legend.js";
import { Messages } from "./messages.js";
import { ModelPanel } from "./model-panel.js";
import { PlaygroundPlot } from "./playground-plot.js";
import { Results } from "./results.js";
import { Scores } from "./scores.js";
import { isViewOnStage, openTab, Tabs } from "./tabs.js";
import { Toolbar } from "./toolbar.js";

const PLAYBACK = { name: "playback", load: () => import("../playback/index.js") };
const PLAYBACK_UPDATE = { name: "playback", load: () => import("../playback/update.js") };
const CODE = { name: "code", load: () => import("../playback/code.js") };
const LESSONS = { name: "lessons", load: () => import("../lessons/index.js") };
const PRACTICE = { name: "practice", load: () => import("../practice/index.js") };
const ROOMS = { name: "rooms", load: () => import("../rooms/index.js") };

const takesSteps = computed(() => isIterative(effectiveLearner(setup.value)));

function PlotColumn() {
  return html`<section class="stage" aria-label=${t("plot.name")}>
    <${PlaygroundPlot} />
    <${Toolbar} />
    <${Legend} />
  </section>`;
}

function PlaybackSlot() {
  return html`<div class="playback-slot ${isUnfolded("tools") ? "" : "brief"}">
    ${takesSteps.value && hasStarted.value && html`<${Lazy} part=${PLAYBACK} />`}
  </div>`;
}

/** What a newcomer has in place of the views. */
function Welcome() {
  return html`<aside class="welcome">
    ${
      mode.value === "classify" &&
      html`<h2>${t("welcome.try")}</h2>
        <ul>${["fool", "bend", "paint"].map((idea) => html`<li>${t(`welcome.try.${idea}`)}</li>`)}</ul>`
    }
    <div class="way-in">
      <h2>${t("welcome.title")}</h2>
      <p>${t("welcome.text")}</p>
      <a href="#/lessons" data-testid="to-lessons">${t("welcome.start")}</a>
    </div>
  </aside>`;
}

/** After the tabs, so that starting playback leaves them where they are. */
function UpdateSlot() {
  const part = isCodeOpen.value && takesSteps.value ? CODE : source.value === "playback" && PLAYBACK_UPDATE;
  return part && !isOpening.value && html`<div class="update-slot"><${Lazy} part=${part} /></div>`;
}

function Setup() {
  return html`<div class="setup">
    ${isInLessons.value ? html`<${Lazy} part=${LESSONS} />` : (roomPanel.value ?? html`<${DataPanel} /><${ModelPanel} /><${FeaturePanel} />`)}
  </div>`;
}

const isReady = computed(() => isSettled.value && !pendingPreset.value && !isOpeningLink.value);

// The effect below waits for the next frame. Until then, the page must not claim to be ready.
effect(() => {
  if (!isReady.value) document.body.dataset.state = "working";
});

export function App() {
  useSignalEffect(() => {
    if (isReady.value) document.body.dataset.state = "ready";
    document.body.toggleAttribute("data-stale", isStale.value);
  });
  const hasViews = isUnfolded("views");
  const looks = [
    isViewOnStage.value ? "view-on-stage" : "plot-on-stage",
    hasViews && openTab.value.isWide && "wide",
    isInLessons.value && "in-lessons",
    isEmbedded && "embedded",
  ];
  const playground = html`<main class=${looks.filter(Boolean).join(" ")} data-hidden=${hiddenParts.value.join(" ")}>
    <${PlotColumn} />
    <${PlaybackSlot} />
    <${Setup} />
    <div class="side">
      <${Scores} />
      <${Results} />
      <${Tabs} />
      <${UpdateSlot} />
      ${!hasViews && html`<${Welcome} />`}
    </div>
  </main>`;
  return html`<${Header} />
    ${wantsRooms.value && html`<${Lazy} part=${ROOMS} />`}
    ${isPractising.value ? html`<div class="practice-page" role="main"><${Lazy} part=${PRACTICE} /></div>` : playground}
    <${Dialogs} />
    <${Messages} />`;
}
