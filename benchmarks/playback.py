"""The page's frame rate during playback, as a share of the idle page's.

Headless Chromium at 1280×720 shows 500 points at degree 4, with the Training tab open. Animation
frames are counted in short spells, idle and playing by turns, so that both meet the same load on
the machine. The figure is the median, over the pairs of spells, of playing over idle. Playback
runs at its usual speed, or at its fastest, where every frame shows a new step. It must really
advance and make no request.
"""

from collections.abc import Iterator
from statistics import median
from typing import Any

from benchmarks.browser import chromium_page
from benchmarks.report import Row
from tests.browser.lab import Lab

POINTS, DEGREE = 500, 4
PAIRS, SPELL_MS = 5, 600
TARGET = 0.9

DESCENT = {"model": "logistic", "eta": 4, "max_steps": 500}
SGD = {"model": "logistic", "optimizer": "sgd", "max_steps": 500}
# A name, the learner, the tab's view and the speed.
CASES: list[tuple[str, dict[str, Any], str, str]] = [
    ("logistic, chart", DESCENT, "chart", "1"),
    ("pocket, chart", {"model": "pocket", "max_steps": 500}, "chart", "1"),
    ("SGD, error surface", SGD, "surface", "1"),
    ("logistic, chart, 3× speed", DESCENT, "chart", "3"),
]

SET_UP = """(presets, n) =>
  presets.loadPreset({name: "circle", n, noise: 0.1, seed: 1, params: {}})"""
SPELL = """async (player, [isPlaying, ms]) => {
  const nextFrame = () => new Promise(requestAnimationFrame);
  player.goTo(isPlaying ? 0 : null);
  for (let settling = 0; settling < 5; settling++) await nextFrame();
  if (isPlaying) player.play();
  const start = await nextFrame();
  let [now, frames] = [start, 0];
  for (; now - start < ms; frames++) now = await nextFrame();
  player.pause();
  return [(1000 * frames) / (now - start), player.position.value];
}"""


def measure(lab: Any) -> tuple[float, float, float]:
    """Frames a second when idle and when playing, and the share."""
    requests, idle, playing = len(lab.requests), [], []
    for _ in range(PAIRS):
        idle.append(lab.call("playback/player.js", SPELL, [False, SPELL_MS])[0])
        rate, reached = lab.call("playback/player.js", SPELL, [True, SPELL_MS])
        if not reached:
            raise RuntimeError("Playback did not advance.")
        playing.append(rate)
    if any(request.method == "POST" for request in lab.requests[requests:]):
        raise RuntimeError("Playback made a request.")
    share = median(busy / calm for busy, calm in zip(playing, idle, strict=True))
    return median(idle), median(playing), share


def rows() -> Iterator[Row]:
    with chromium_page() as (page, url):
        lab = Lab(page, url).open()
        lab.call("state/presets.js", SET_UP, POINTS)
        transform = lab.settle().workspace["transform"] | {"degree": DEGREE}
        for name, learner, view, speed in CASES:
            views = {"training": {"view": view}}
            changes = {"learner": learner, "transform": transform, "views": views}
            lab.call("state/store.js", "(store, changes) => store.edit(changes)", changes)
            if len(lab.settle().answer["predictions"]) != POINTS:
                raise RuntimeError("The points were not loaded.")
            idle, playing, share = measure(lab.choose("speed", speed))
            yield Row(
                job=f"Playback, {POINTS} points at degree {DEGREE}: {name}",
                measured=f"{share:.0%} of idle ({playing:.0f} against {idle:.0f} frames a second)",
                target=f"at least {TARGET:.0%}",
                met=share >= TARGET,
            )
