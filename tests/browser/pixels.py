"""Reads a photo of the plot at places in [−1, 1]²."""

import numpy as np

# The light theme's class colours: red, blue and green.
CLASS_COLORS = np.array([[220, 61, 53], [32, 104, 224], [47, 147, 57]])
MISTAKE = [255, 225, 77]
ACCENT = [11, 114, 105]


def patch(photo, x1, x2, reach=2):
    height, width, _ = photo.shape
    row, column = round((1 - x2) / 2 * height), round((x1 + 1) / 2 * width)
    return photo[
        max(row - reach, 0) : row + reach + 1, max(column - reach, 0) : column + reach + 1
    ].reshape(-1, 3)


def tint_at(photo, x1, x2):
    """The class whose colour, thinned with white, is closest in hue; None on plain paper."""
    shade = 255 - np.median(patch(photo, x1, x2, 4), axis=0)
    if np.ptp(shade) < 3:
        return None
    hues = 255 - CLASS_COLORS
    return int(np.argmax(hues @ shade / np.linalg.norm(hues, axis=1)))


def has_ink(photo, x1, x2, reach=2):
    """Whether the near-black of a boundary is there."""
    return bool((patch(photo, x1, x2, reach).max(axis=1) < 135).any())


def has_color(photo, x1, x2, color, reach=3):
    return bool((np.abs(patch(photo, x1, x2, reach) - color).max(axis=1) < 30).any())


def has_burst(photo, x1, x2):
    """Whether the point there is marked as a mistake."""
    return has_color(photo, x1, x2, MISTAKE, reach=8)
