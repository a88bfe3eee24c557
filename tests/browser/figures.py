"""Reads the small figures of the Errors, Z-space and Classes tabs."""

import numpy as np

RED, BLUE = (220, 61, 53), (32, 104, 224)


def terms(*names):
    return {"degree": 2, "terms": list(names), "typed": [], "scale": False}


def pixel_on(lab, testid, *place):
    """Where a figure's axes put a place, from its top left corner."""
    axes = lab[testid].evaluate("canvas => canvas.axes")
    if "corners" in axes:
        corners = np.array(axes["corners"])
        shares = [
            np.interp(at, ends, [0, 1]) for at, ends in zip(place, axes["ranges"], strict=True)
        ]
        return corners[0] + shares @ (corners[[4, 2, 1]] - corners[0])
    across = np.interp(place[0], axes["x1"], [0, axes["width"]])
    down = np.interp(place[1], axes["x2"], [axes["height"], 0])
    return np.array([axes["left"] + across, axes["top"] + down])


def hover(lab, testid, pixel):
    """Points at a pixel of a figure, and gives the row of X that the page then marks."""
    lab[testid].hover(position={"x": float(pixel[0]), "y": float(pixel[1])})
    return lab.settle().call("state/interface.js", "state => state.pointed.value")


def paint_near(lab, testid, pixel, reach=6):
    """The canvas's own RGBA values round a pixel."""
    values = lab[testid].evaluate(
        """(canvas, [x, y, reach]) => {
          const area = [x - reach, y - reach, 2 * reach + 1, 2 * reach + 1];
          const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
          copy.drawImage(canvas, 0, 0);
          return [...copy.getImageData(...area.map(at => Math.round(at * devicePixelRatio))).data];
        }""",
        [float(pixel[0]), float(pixel[1]), reach],
    )
    return np.reshape(values, (-1, 4))


def shows(lab, testid, pixel, colour, reach=6):
    """Whether there is a stroke of this colour near a pixel. A tint does not count."""
    paint = paint_near(lab, testid, pixel, reach)
    return bool(((np.abs(paint[:, :3] - colour).max(axis=1) < 50) & (paint[:, 3] > 150)).any())


def show_frame(lab, index):
    lab.call("state/frames.js", "(frames, index) => frames.showFrame(index)", index)
    lab.settle()


def set_weights(lab, weights):
    lab.call("state/store.js", "(store, weights) => store.edit({weights})", weights)
    lab.settle()
