"""Each exercise worked as on paper, from the numbers shown, with none of the library's functions.

`r` is applied after every step: it rounds, or does nothing. `slip` is the mistake to make.
"""

from fractions import Fraction
from itertools import combinations, product
from math import comb, exp, log, log10, sqrt


def exact(value):
    return value


def dot(w, x):
    return w[0] + sum(wi * xi for wi, xi in zip(w[1:], x, strict=True))


def theta(s, r):
    return r(1 / r(1 + r(exp(-s))))


def total(values, r):
    result = 0
    for value in values:
        result = r(result + value)
    return result


def squared_error(X, y, w, r, slip):
    w = [0, w[1]] if slip == "no-x0" else w
    power = 1 if slip == "not-squared" else 2
    error = sum(abs(dot(w, x) - label) ** power for x, label in zip(X, y, strict=True))
    error = r(error / {"sum": 1, "half": 8}.get(slip, 4))
    return {"e_in": sqrt(error) if slip == "root" else error}


def least_squares(X, y, r, slip):
    xs = [x for (x,) in X]
    N, sx, sxx = len(xs), sum(xs), sum(x * x for x in xs)
    sy, sxy = sum(y), sum(x * label for x, label in zip(xs, y, strict=True))
    det = N * sxx - sx * sx
    w = [r(r(r(a / det) * sy) + r(r(b / det) * sxy)) for a, b in [(sxx, -sx), (-sx, N)]]
    return {
        "w": {"no-x0": [0, sxy / sxx], "no-inverse": [sy, sxy], "swapped": w[::-1]}.get(slip, w)
    }


def leverage(X, n, r, slip):
    N, mean = len(X), sum(x for (x,) in X) / len(X)
    h = r(r(1 / N) + r((X[n - 1][0] - mean) ** 2 / sum((x - mean) ** 2 for (x,) in X)))
    return {"leverage": h, "trace": {"no-x0": N - 1, "trace-of-h": 2}.get(slip, N - 2)}


def expected_error(sigma, d, N, r, slip):
    share = r((d + (slip != "no-x0")) / N)
    noise = sigma if slip == "sigma" else r(sigma**2)
    return {"e_in": r(noise * r(1 + share if slip == "e-out" else 1 - share))}


def boundary(w, r, slip):
    w0, w1, w2 = w
    if slip == "swapped" and w1 == -w2:
        return None
    w0, w1, w2 = {"no-x0": (0, w1, w2), "sign": (-w0, w1, w2), "swapped": (w0, w2, w1)}.get(slip, w)
    return {name: [x, r(-(w0 + w1 * x) / w2)] for name, x in [("a", -1), ("b", 2)]}


def likelihood(X, y, w, r, slip):
    w = [0, *w[1:]] if slip == "no-x0" else w
    y = {"no-label": [1] * 3, "exponent": [-label for label in y]}.get(slip, y)
    L = 1
    for x, label in zip(X, y, strict=True):
        L = r(L * theta(label * dot(w, x), r))
    return {
        "likelihood": L,
        "e_in": r(-r((log10 if slip == "log-base" else log)(L)) / (1 if slip == "sum" else 3)),
    }


def gradient(X, y, w, r, slip):
    x0, terms = int(slip != "no-x0"), []
    for x, label in zip(X, y, strict=True):
        label = max(label, 0) if slip == "labels" else label
        s = dot([w[0] * x0, *w[1:]], x)
        size = theta(s, r) - label if slip == "labels-formula" else -label * theta(-label * s, r)
        terms.append([r(size * xi) for xi in (x0, *x)])
    N = {"sum": 1, "sign": -3}.get(slip, 3)
    return {"gradient": [r(total(column, r) / N) for column in zip(*terms, strict=True)]}


def normalized_step(w, gradient, eta, r, slip):
    square = total((r(g * g) for g in gradient), r)
    length = {"not-normalized": 1, "length": square, "sign": -sqrt(square)}.get(
        slip, r(sqrt(square))
    )
    return {"w": [r(wi - r(eta * r(g / length))) for wi, g in zip(w, gradient, strict=True)]}


def three_errors(s, y, r, slip):
    plain = r(log(r(1 + r(exp(y * s if slip == "exponent" else -y * s)))))
    return {
        "zero_one": int((y * s < 0) != (slip == "accuracy")),
        "squared": r(r(s - y) ** 2),
        "scaled_cross_entropy": plain if slip == "not-scaled" else r(plain / r(log(2))),
    }


def is_mistake(w, x, label):
    assert dot(w, x) != 0  # No convention about sign(0) is needed.
    return dot(w, x) * label < 0


def pla_step(X, y, w, r, slip):
    n = next(n for n in range(len(X)) if is_mistake(w, X[n], y[n]) or slip == "other-point")
    z, label = (int(slip != "no-x0"), *X[n]), -y[n] if slip == "sign" else y[n]
    return {"w": [wi + label * zi for wi, zi in zip(w, z, strict=True)]}


def pla_run(X, y, w, r, slip):
    rows, n, start = [], 0, w
    while any(is_mistake(w, x, label) for x, label in zip(X, y, strict=True)):
        if is_wrong := is_mistake(w, X[n], y[n]):
            rows.append(n + 1)
            w = [wi + y[n] * zi for wi, zi in zip(w, (1, *X[n]), strict=True)]
        n = 0 if is_wrong and slip == "restart" else (n + 1) % len(X)
    if slip == "restart" and (len(rows) > 5 or rows == pla_run(X, y, start, r, None)["rows"]):
        return None
    return {"rows": rows[:-1] if slip == "unfinished" else rows}


def sgd_step(x, y, w, eta, r, slip):
    eta = {"no-eta": 1, "sign": -eta}.get(slip, eta)
    size = r(eta * (1 if slip == "no-theta" else theta(-y * dot(w, x), r)))
    z = (int(slip != "no-x0"), *x)
    return {"w": [r(wi + r(size * y * zi)) for wi, zi in zip(w, z, strict=True)]}


PLACES = list(product([n / 2 for n in range(-8, 9)], repeat=2))


def ova_gap(W, r, slip):
    wanted = {None: [0], "claimed": [1], "contested": [2, 3]}[slip]
    return {"x": next(list(x) for x in PLACES if sum(dot(w, x) > 0 for w in W) in wanted)}


def ovo_vote(pairs, scores, r, slip):
    votes = [0] * 4
    for (positive, negative), s in zip(pairs, scores, strict=True):
        votes[positive] += s if slip == "score-sum" else s > 0
        votes[negative] += -s if slip == "score-sum" else s < 0
    best = min(votes) if slip == "loser" else max(votes)
    if slip == "score-sum" and sum(abs(each - best) < 1e-9 for each in votes) > 1:
        return None
    assert votes.count(best) == 1
    return {"champion": votes.index(best)}


def hulls_meet(circles, crosses):
    """Whether the way between the two ○ meets the triangle of the three ×, in exact arithmetic."""

    def turn(p, q, s):
        return (q[0] - p[0]) * (s[1] - p[1]) - (q[1] - p[1]) * (s[0] - p[0])

    def ways_meet(a, b, c, d):
        boxes = all(
            min(a[i], b[i]) <= max(c[i], d[i]) and min(c[i], d[i]) <= max(a[i], b[i])
            for i in (0, 1)
        )
        return boxes and turn(a, b, c) * turn(a, b, d) <= 0 and turn(c, d, a) * turn(c, d, b) <= 0

    crosses = [[Fraction(value) for value in point] for point in crosses]
    turns = [turn(crosses[i - 1], crosses[i], circles[0]) for i in range(3)]
    is_inside = min(turns) > 0 or max(turns) < 0
    return is_inside or any(ways_meet(*circles, *side) for side in combinations(crosses, 2))


def inseparable(X, y, r, slip):
    assert y == [1, 1, -1, -1]
    if slip == "same-place":
        return {"x": X[1]}
    free = (list(x) for x in PLACES[::-1] if list(x) not in X)
    return {"x": next(x for x in free if hulls_meet(X[:2], [*X[2:], x]) == (slip is None))}


def phi_point(x, w, r, slip):
    a, b = x
    z = {
        "no-x0": [0, a, b, a * a, a * b, b * b],
        "square-sign": [1, a, b, a * abs(a), a * b, b * abs(b)],
        "term-order": [1, a, b, a * a, b * b, a * b],
    }.get(slip, [1, a, b, a * a, a * b, b * b])
    return {"z": z, "score": sum(wi * zi for wi, zi in zip(w, z, strict=True))}


def conic(w, r, slip):
    a, b = (r(r(-w[0] / wi) ** (1 if slip == "no-root" else 0.5)) for wi in w[1:])
    a, b = (b, a) if slip == "swapped" else (a, b)
    return {"a": a, "b": b, "inside": 1 if (w[0] > 0) != (slip == "sign") else -1}


def term_count(d, Q, r, slip):
    of_degree = [comb(q + d - 1, q) for q in range(Q + 1)]
    terms = sum(of_degree) + {"no-x0": -1, "x0-twice": 1}.get(slip, 0)
    return {"terms": {"no-products": 1 + d * Q, "top-degree": of_degree[Q]}.get(slip, terms)}


def work(name, given, r=exact, slip=None):
    return globals()[name.replace("-", "_")](**given, r=r, slip=slip)
