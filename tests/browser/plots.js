// Three plots as a notebook would hold them: each in a shadow root, with state and words of its own.
import { h, render } from "preact";
import { useState } from "preact/hooks";
import { paletteOf } from "../../static/js/plot/colors.js";
import { paintOutline } from "../../static/js/plot/paint-model.js";
import { Plot } from "../../static/js/plot/plot.js";
import { emptyData } from "../../static/js/state/workspace.js";

function Owner({ name, start, isEditable, ...props }) {
  const [data, setData] = useState(start.data);
  const [view, setView] = useState(start.view);
  window.shown[name] = { data, view };
  return h(Plot, {
    scene: { ...start, data, view },
    words: (key) => `${name} ${key}`,
    ...(isEditable ? { onEdit: setData, onView: setView } : {}),
    onGesture: (isActive) => window.gestures.push([name, isActive]),
    ...props,
  });
}

async function mount(name, sceneIn, props) {
  const host = document.getElementById(name);
  const root = host.attachShadow({ mode: "open" });
  for (const sheet of ["theme", "plot"]) {
    const href = new URL(`../../static/css/${sheet}.css`, import.meta.url).href;
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    await new Promise((onload) => root.append(Object.assign(link, { onload })));
  }
  const start = sceneIn(paletteOf(host));
  render(h(Owner, { name, start, ...props }), root.appendChild(document.createElement("div")));
}

const unit = { x1: [-1, 1], x2: [-1, 1] };
const pair = {
  ...emptyData("classification", 2),
  X: [
    [-0.5, 0.5],
    [0.5, -0.5],
  ],
  y: [0, 1],
};
const upright = (x1) => ({
  boundary: [
    [
      [x1, -1],
      [x1, 1],
    ],
  ],
});

Object.assign(window, { shown: {}, gestures: [] });
await mount("classes", (palette) => ({ data: pair, view: unit, palette, picture: upright(0.2) }), {
  isEditable: true,
  ink: 0,
});
await mount(
  "curve",
  (palette) => ({
    data: { ...emptyData("regression", 1), X: [[5]], y: [50] },
    view: { x1: [0, 10], x2: [0, 100] },
    palette: { ...palette, paper: "#102030" },
  }),
  { isEditable: true },
);
const boundaries = (frame) => {
  for (const x1 of [-0.7, 0.7]) paintOutline(frame, upright(x1));
};
await mount("overlay", (palette) => ({ data: pair, view: unit, palette, overlays: [boundaries] }));
