"""The page's frame rate while a point is dragged, as a share of the idle page's.

Headless Chromium at 1280×720 shows the opening example's model on 40 and on 10,000 points, of which
about a sixth are ringed. The pointer moves once in every animation frame, and the server retrains
meanwhile. Spells of rest and of dragging alternate; the figure is the median of their ratios.
"""

from collections.abc import Iterator
from statistics import median
from typing import Any

from benchmarks.browser import chromium_page
from benchmarks.report import Row
from tests.browser.lab import Lab

PAIRS, SPELL_MS = 3, 1500
TARGET = 0.75

SPELL = """async (trainer, [isDragging, ms]) => {
  const plot = document.querySelector("[data-testid=plot]");
  const box = plot.getBoundingClientRect();
  const nextFrame = () => new Promise(requestAnimationFrame);
  let answers = -1;
  const stop = trainer.run.subscribe(() => answers++);
  const start = await nextFrame();
  let [now, frames] = [start, 0];
  for (; now - start < ms; frames++) {
    const clientX = box.left + box.width * (0.5 + 0.3 * Math.cos(now / 300));
    const clientY = box.top + box.height * (0.5 + 0.3 * Math.sin(now / 300));
    const move = new PointerEvent("pointermove", {pointerId: 1, clientX, clientY});
    if (isDragging) plot.dispatchEvent(move);
    now = await nextFrame();
  }
  stop();
  return [frames, answers].map(count => (1000 * count) / (now - start));
}"""


def measure(lab: Any) -> tuple[float, ...]:
    """The share, then frames and answers a second during the drag."""
    spells = []
    for _ in range(PAIRS):
        idle, _ = lab.call("state/trainer.js", SPELL, [False, SPELL_MS])
        place = lab.call("state/store.js", "store => store.data.value.X[0]")
        lab.drag(place, (0, 0), release=False)
        frames, answers = lab.call("state/trainer.js", SPELL, [True, SPELL_MS])
        lab.page.mouse.up()
        lab.settle()
        if not answers:
            raise RuntimeError("The drag did not retrain.")
        spells.append((frames / idle, frames, answers))
    return tuple(map(median, zip(*spells, strict=True)))


def rows() -> Iterator[Row]:
    with chromium_page() as (page, url):
        lab = Lab(page, url).open()
        for points in (40, 10_000):
            share, frames, answers = measure(lab.enter("size", points))
            yield Row(
                job=f"Dragging one of {points:,} points",
                measured=f"{share:.0%} of idle ({frames:.0f} frames, {answers:.0f} fits a second)",
                target=f"at least {TARGET:.0%}",
                met=share >= TARGET,
            )
