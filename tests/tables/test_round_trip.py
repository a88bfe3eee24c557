"""A table reads back the same however it was saved, and no bytes break the reader."""

import csv
import io
import random

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import dump_svmlight_file

WORDS = {
    "utf-8": (
        ["größe", "体重", "κλάση"],
        ["кошка", "犬", "🐧 bird", "<b>x</b>", 'say "hi"', "a,b;c"],
    ),
    "gbk": (["身高", "体重", "类别"], ["男", "女", "正常", "苹果"]),
    "big5": (["身高", "體重", "類別"], ["男", "女", "正常", "蘋果"]),
    "latin-1": (["Température", "Größe", "espèce"], ["café", "thé", "Öl", "niño"]),
    "ascii": (["height", "body mass", "kind"], ["cat", "dog", "sea lion"]),
}
ENCODINGS = [*WORDS, "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def some_points(rng, labels):
    digits, size = rng.choice([1, 2, 4, 9]), rng.choice([1, 50, 1e5])
    X = [[round(rng.uniform(-size, size), digits) for _ in "12"] for _ in range(rng.randint(7, 25))]
    return X, [labels[row % len(labels)] for row in range(len(X))]


def written(rng):
    """A random table in a random mix of habits: bytes, X, y, names, gaps' lines and encoding."""

    def sometimes():
        return rng.random() < 0.3

    encoding, delimiter = rng.choice(ENCODINGS), rng.choice(",;\t |")
    names, words = WORDS.get(encoding, WORDS["utf-8"])
    X, y = some_points(rng, rng.choice([words, [-1, 1], [0, 1, 2]]))
    mark = "," if sometimes() else "."
    spell = "{:.16e}".format if sometimes() else str

    def cell(value):
        return value if isinstance(value, str) else spell(value).replace(".", mark)

    rows = [[*map(cell, x), cell(label)] for x, label in zip(X, y, strict=True)]
    gap = None
    if sometimes():
        gap = [*rows[0]]
        gap[rng.randrange(3)] = rng.choice(["NA", "NaN", "?"] + [""] * (delimiter != " "))
        rows.insert(rng.randrange(len(rows)), gap)
    has_header = rng.random() < 0.7
    header, index_name = [*names], rng.choice(["id", "" if delimiter != " " else "row"])
    if sometimes():
        for number, row in enumerate(rows, rng.randrange(2)):
            row.insert(0, str(number))
        header.insert(0, index_name)
    rows[:0] = [header] * has_header

    quoting = csv.QUOTE_ALL if sometimes() else csv.QUOTE_MINIMAL
    pad, trailing = " " * (2 * sometimes()), delimiter * sometimes()
    lines, gaps = rng.choice([[], [], ["My measurements"], ["Survey", ""], ["# by hand", ""]]), []
    for row in rows:
        fields = []
        for value in row:
            text = io.StringIO()
            csv.writer(text, delimiter=delimiter, quoting=quoting, lineterminator="").writerow(
                [value]
            )
            fields.append(pad + text.getvalue() if value else "")
        lines.append(delimiter.join(fields) + trailing)
        gaps += [len(lines)] * (row is gap)
        if rng.random() < 0.1:
            lines.append(rng.choice(["", "  ", "# a remark", delimiter * 2]))
    end = rng.choice(["\n", "\r\n", "\r"])
    body = (end.join(lines) + end * rng.randrange(3)).encode(encoding)
    return body, X, y, names if has_header else None, gaps, encoding


@pytest.mark.parametrize("batch", range(10))
def test_any_mix_of_habits_reads_back_the_same(read, batch):
    overruled = 0
    for seed in range(100 * batch, 100 * batch + 100):
        body, X, y, names, gaps, encoding = written(random.Random(seed))
        # Without a byte-order mark, UTF-16 must be named.
        table = read(body, encoding=encoding if encoding.startswith("utf-16-") else None)
        if body.decode(table.encoding).lstrip("\ufeff") != body.decode(encoding):
            assert table.notes[0].params == {"encoding": table.encoding}, (seed, body)
            table, overruled = read(body, encoding=encoding), overruled + 1
        assert (table.X, table.y) == (X, y), (seed, body)
        assert [row["line"] for row in table.skipped] == gaps, (seed, body)
        assert ([*table.inputs, table.target] if table.header else None) == names, (seed, body)
    assert overruled <= 3


@pytest.mark.parametrize("seed", range(8))
def test_libsvm_as_scikit_learn_writes_it(read, seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(30, 2)).round(5) * (rng.random((30, 2)) < 0.7)
    y, file = rng.choice([-1, 1], 30), io.BytesIO()
    queries = np.arange(30) if seed % 4 == 3 else None
    dump_svmlight_file(X, y, file, zero_based=bool(seed % 2), comment="a: b", query_id=queries)
    table = read(file.getvalue())
    assert (table.format, table.X, table.y, table.skipped) == ("libsvm", X.tolist(), y.tolist(), [])


@pytest.mark.parametrize("seed", range(12))
def test_a_workbook_reads_back_the_same(read, seed):
    rng = random.Random(seed)
    names, words = WORDS["utf-8"]
    X, y = some_points(rng, rng.choice([words, [-1, 1]]))
    book, file = openpyxl.Workbook(), io.BytesIO()
    margin = [None] * rng.randrange(3)
    title = rng.choice([[], [[]], [["Survey"], []]])
    points = [[*x, label] for x, label in zip(X, y, strict=True)]
    for row in [*title, *[names] * rng.randrange(2), *points]:
        book.active.append([*margin, *row])
    book.save(file)
    table = read(file.getvalue())
    assert (table.X, table.y, table.skipped) == (X, y, [])


PIECES = [*'0123,,;;\t \n\n\r".#:-e\x00é猫', "NA", "1.5", "1e999", "label", "sep=", '{"', "1:2 "]
OPTIONS = st.dictionaries(
    st.sampled_from(["inputs", "target", "encoding", "delimiter", "decimal", "header", "skip"]),
    st.sampled_from(["1", "2,1", "0", ",", "", "\t", "utf-16", "punycode", "\x00", "²", "\\", "x"]),
    max_size=2,
)


@settings(max_examples=300)
@given(
    st.binary(max_size=200)
    | st.lists(st.sampled_from(PIECES), min_size=10, max_size=80).map(
        lambda p: "".join(p).encode()
    ),
    st.just({}) | OPTIONS,
)
def test_random_bytes_never_give_a_500(client, body, options):
    response = client.post("/api/v1/datasets/import", content=body, params=options)
    assert response.status_code in (200, 422), response.text


@pytest.mark.parametrize("batch", range(4))
def test_a_damaged_table_is_read_or_refused(read, batch):
    for seed in range(200 * batch, 200 * batch + 200):
        rng = random.Random(seed)
        body = bytearray(written(rng)[0])
        for _ in range(rng.randint(1, 12)):
            at = rng.randrange(len(body) + 1)
            body[at : at + rng.choice([0, 1, 30])] = rng.choice(PIECES).encode()
        table = read(bytes(body), preview=True, header=rng.choice([None, None, True, False]))
        assert table.problem or len(table.X) == len(table.y) > 0


TERM_PIECES = [*"x12.e+-*/^(), _'\"", "x1", "x2", "pi", "abs(", "log(", "1e999", "__import__", "²"]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(TERM_PIECES), max_size=12).map("".join) | st.text(max_size=8))
def test_random_terms_on_imported_points_never_give_a_500(client, read, term):
    table = read("0,-1,a\n2,0,b\n1e9,3,a\n")
    body = {"X": table.X, "y": table.y, "transform": {"terms": ["1", term]}, "view": None}
    response = client.post("/api/v1/train/regression-classifier", json=body)
    assert response.status_code in (200, 422), response.text
