"""Marching squares for a grid of labels, which finds every region's border in one pass.

Contouring each class alone leaves gaps where three meet, and draws every border twice. Here
neighbours share their vertices, so the regions tile the view. All positions are in grid units.

An arrow is one straight piece of border, with the labels on its left and right. A ring is a closed
loop of arrows around a region, and a run is a stretch of a ring along one and the same neighbour.
"""

import math

import numpy as np

from app.kernels.compiled import ZERO, compiled, inner
from linear_lab.arrays import Codes, Floats, Ints

OUTSIDE = -1
START, END, LEFT, RIGHT = range(4)  # the columns of a list of arrows
SLACK = 0.02  # A line may pass this far from a vertex that it leaves out: a tenth of a pixel.
UNSEEN, KEPT, DROPPED = range(3)


@compiled
def crossed_edges(labels: Codes, size: int) -> Ints:
    """Two rows: the nodes at the ends of each grid edge along which the label changes."""
    ends = np.empty((2 * len(labels), 2), np.int32)
    count = 0
    for row in range(size):
        for stride in (1, size):
            first = row * size
            length = size - 1 if stride == 1 else (size if row + 1 < size else 0)
            here, there = labels[first : first + length], labels[first + stride :]
            for i in range(length):
                if here[i] != there[i]:
                    ends[count, 0], ends[count, 1] = first + i, first + i + stride
                    count += 1
    edges = np.empty((2, count), np.int64)
    for e in range(count):
        edges[0, e], edges[1, e] = ends[e, 0], ends[e, 1]
    return edges


@inner
def _add(arrows: Ints, count: int, start: int, end: int, left: int, right: int) -> int:
    """Append a piece of border in both directions, so each region lies left of its own arrow."""
    arrows[count, START], arrows[count, END] = start, end
    arrows[count, LEFT], arrows[count, RIGHT] = left, right
    if right == OUTSIDE:
        return count + 1
    arrows[count + 1, START], arrows[count + 1, END] = end, start
    arrows[count + 1, LEFT], arrows[count + 1, RIGHT] = right, left
    return count + 2


@inner
def _gap(xy: Floats, a: int, b: int) -> float:
    return math.hypot(xy[a, 0] - xy[b, 0], xy[a, 1] - xy[b, 1])


@inner
def link(labels: Codes, size: int, edges: Ints, shares: Floats) -> tuple[Floats, Ints]:
    """Vertices, and arrows between them. Edge e is crossed `shares[e]` of the way along."""
    crossings = len(shares)
    xy = np.zeros((2 * crossings + 4, 2))
    arrows = np.empty((5 * crossings + 4, 4), np.int64)
    vertex_on = np.empty((len(labels), 2), np.int32)  # indexed by an edge's first node and axis
    for e in range(crossings):
        node = edges[0, e]
        axis = 0 if edges[1, e] == node + 1 else 1
        vertex_on[node, axis] = e
        xy[e, 0], xy[e, 1] = node % size, node // size
        xy[e, axis] += shares[e]
    vertices, count = crossings, ZERO

    seen = np.zeros(len(labels), np.uint8)
    corner, side = np.empty(5, np.int64), np.empty(4, np.int64)
    for e in range(2 * crossings):
        node = edges[0, e // 2]
        across = size if edges[1, e // 2] == node + 1 else 1
        cell = node - across * (e % 2)
        if cell < 0 or cell % size == size - 1 or cell // size == size - 1 or seen[cell]:
            continue
        seen[cell] = 1
        # Anticlockwise: side i runs from corner i to corner i + 1.
        corner[0], corner[1] = labels[cell], labels[cell + 1]
        corner[2], corner[3], corner[4] = labels[cell + size + 1], labels[cell + size], corner[0]
        side[0], side[1] = vertex_on[cell, 0], vertex_on[cell + 1, 1]
        side[2], side[3] = vertex_on[cell + size, 0], vertex_on[cell, 1]
        crossed = first = last = 0
        for i in range(4):
            if corner[i] != corner[i + 1]:
                first, last = i if crossed == 0 else first, i
                crossed += 1
        if crossed == 2:
            count = _add(arrows, count, side[first], side[last], corner[first], corner[last])
        elif crossed == 4 and (corner[0] == corner[2] or corner[1] == corner[3]):
            # Two opposite corners are joined, and the other two are cut off.
            even = corner[0] == corner[2]
            if even and corner[1] == corner[3]:
                cut_odd = _gap(xy, side[0], side[1]) + _gap(xy, side[2], side[3])
                even = cut_odd <= _gap(xy, side[1], side[2]) + _gap(xy, side[3], side[0])
            for i in range(0 if even else 1, 4, 2):
                count = _add(arrows, count, side[i], side[(i + 1) % 4], corner[i], corner[i + 1])
        else:  # Three or four regions meet in the cell.
            for i in range(4):
                if corner[i] != corner[i + 1]:
                    xy[vertices, 0] += xy[side[i], 0] / crossed
                    xy[vertices, 1] += xy[side[i], 1] / crossed
                    count = _add(arrows, count, side[i], vertices, corner[i], corner[i + 1])
            vertices += 1

    node, outside = 0, ZERO + OUTSIDE
    for wall in range(4):  # the view's frame, anticlockwise
        stride = (1, size, -1, -size)[wall]
        start = vertices + wall
        xy[start, 0], xy[start, 1] = node % size, node // size
        for _ in range(size - 1):
            if labels[node] != labels[node + stride]:
                end = ZERO + vertex_on[min(node, node + stride), wall % 2]
                count = _add(arrows, count, start, end, ZERO + labels[node], outside)
                start = end
            node += stride
        end = vertices + (wall + 1) % 4
        count = _add(arrows, count, start, end, ZERO + labels[node], outside)
    return xy, arrows[:count]


@inner
def _thin(xy: Floats, arrows: Ints, following: Ints, a: int, fate: Ints) -> None:
    """Decide which vertices to keep along the run that starts with arrow `a`.

    From each kept vertex, the slopes that pass within SLACK of all later ones form a narrowing
    cone. A vertex is dropped while the next one still lies in that cone.
    """
    anchor = arrows[a, START]
    fate[anchor] = KEPT
    dx = dy = reach = 0.0
    low, high = -math.inf, math.inf
    while fate[arrows[a, END]] == UNSEEN:
        at, after = arrows[a, END], following[a]
        fate[at] = KEPT
        if arrows[after, RIGHT] != arrows[a, RIGHT]:
            break
        x, y = xy[at, 0] - xy[anchor, 0], xy[at, 1] - xy[anchor, 1]
        if reach == 0 and x * x + y * y > SLACK * SLACK:
            reach = math.sqrt(x * x + y * y)
            dx, dy = x / reach, y / reach
        droppable = arrows[a, RIGHT] != OUTSIDE
        if reach:
            reach, aside = x * dx + y * dy, y * dx - x * dy
            low, high = max(low, (aside - SLACK) / reach), min(high, (aside + SLACK) / reach)
            x = xy[arrows[after, END], 0] - xy[anchor, 0]
            y = xy[arrows[after, END], 1] - xy[anchor, 1]
            ahead, aside = x * dx + y * dy, y * dx - x * dy
            droppable &= ahead >= reach - 1e-6 and low * ahead <= aside <= high * ahead
        if droppable:
            fate[at] = DROPPED
        else:
            anchor, reach, low, high = at, 0.0, -math.inf, math.inf
        a = after


@inner
def chain(xy: Floats, arrows: Ints) -> tuple[Floats, Ints]:
    """Join arrows into closed rings, without needless vertices.

    Returns the rings' points end to end, and a table of runs: (first point, last point, label
    on the left, label on the right, 1 if the run ends its ring).
    """
    leaving = np.empty((len(xy), 4), np.int32)
    degree = np.zeros(len(xy), np.int64)
    for a in range(len(arrows)):
        start = arrows[a, START]
        leaving[start, degree[start]] = a
        degree[start] += 1
    following = np.empty(len(arrows), np.int64)
    for a in range(len(arrows)):
        for i in range(degree[arrows[a, END]]):
            if arrows[leaving[arrows[a, END], i], LEFT] == arrows[a, LEFT]:
                following[a] = leaving[arrows[a, END], i]

    points, runs = np.empty((2 * len(arrows), 2)), np.empty((len(arrows), 5), np.int64)
    used = np.zeros(len(arrows), np.uint8)
    fate = np.zeros(len(xy), np.int64)  # per vertex, so both sides drop the same ones
    count = run = 0
    # Start a ring where its neighbour changes, if it does, so that no run is cut in two.
    for attempt in range(2 * len(arrows)):
        before = attempt % len(arrows)
        a = following[before]
        if used[a] or (attempt < len(arrows) and arrows[a, RIGHT] == arrows[before, RIGHT]):
            continue
        if fate[arrows[a, START]] == DROPPED:
            continue
        points[count, 0], points[count, 1] = xy[arrows[a, START], 0], xy[arrows[a, START], 1]
        first = count
        count += 1
        while not used[a]:
            used[a] = 1
            after, end = following[a], arrows[a, END]
            if fate[end] == UNSEEN:
                _thin(xy, arrows, following, a, fate)
            ends_run = used[after] or arrows[after, RIGHT] != arrows[a, RIGHT]
            if ends_run or fate[end] == KEPT:
                points[count, 0], points[count, 1] = xy[end, 0], xy[end, 1]
                count += 1
            if ends_run:
                runs[run, 0], runs[run, 1], runs[run, 4] = first, count - 1, used[after]
                runs[run, 2], runs[run, 3] = arrows[a, LEFT], arrows[a, RIGHT]
                first = count - 1
                run += 1
            a = after
    return points[:count], runs[:run]
