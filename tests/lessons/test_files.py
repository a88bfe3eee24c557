"""A teacher's folder: the stored format, and what a faulty file is told."""

import ast
import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest

from app.home import HOME
from app.lessons import library as library_module
from app.lessons.expressions import Unmeasurable, evaluate, parse
from app.lessons.flaws import VIEWS
from app.lessons.library import read_folder
from app.lessons.scenes import as_written, scenes_of, screen_of
from app.settings import Settings
from linear_lab.messages import Refusal

FIXTURES = Path(__file__).parent / "fixtures" / "version-1"
XOR = (FIXTURES / "xor.toml").read_text("utf-8")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(FIXTURES, tmp_path, dirs_exist_ok=True)
    monkeypatch.setattr(library_module, "get_settings", lambda: Settings(lessons_dir=tmp_path))
    return tmp_path


def catalog(client, language="en"):
    return client.get("/api/v1/lessons/catalog", params={"lang": language}).json()


def test_version_1_files_load_and_measure(client, folder):
    def measured(name):
        return client.post("/api/v1/lessons/measure", json={"lesson": name}).json()

    assert catalog(client)["faults"] == []
    assert measured("xor") == {"values": {"n": 40}, "holds": [True], "right": [True, False]}
    assert measured("every-field") == {
        "values": {"fewest": 1, "kept": 4, "flat_wrong": 2, "counts": [1, 3, 6], "error": 0.6},
        "holds": [True, False],
        "right": [],
    }


def test_a_file_that_names_no_figure_shows_its_tab_with_every_tool(client, folder):
    steps = catalog(client)["lessons"][24]["steps"]
    assert [step["figure"] for step in steps] == ["plot", "tab"]
    assert all(step["tools"] == ["points", "playback", "formula", "tabs"] for step in steps)


def test_colours_are_sent_only_on_request_and_latex_keeps_its_brackets(client, folder):
    words = "[All **{n}**]{.class-1} are [right], $[a]{.b}$"
    (folder / "xor.toml").write_text(XOR.replace("All **{n}** are right", words), "utf-8")
    for colors, start in ((True, words), (False, "All **{n}** are [right], $[a]{.b}$")):
        found = client.get("/api/v1/lessons/catalog", params={"colors": colors}).json()
        assert found["lessons"][24]["steps"][1]["say"][0]["text"].startswith(start)
        assert found["faults"] == []


def test_every_card_is_its_lessons_set_up_and_a_teachers_keeps_the_answer_back(client, folder):
    heavy = XOR.replace('id = "xor"', 'id = "heavy"\ncard = "path"').replace("n = 40", "n = 9000")
    slow = heavy.replace('"regression-classifier"', '"pocket", max_steps = 100000')
    (folder / "heavy.toml").write_text(slow, "utf-8")
    cards, lessons = client.get("/api/v1/lessons/cards").json(), library_module.library().lessons
    assert cards.keys() == lessons.keys()
    for name, card in cards.items():
        own = np.array(screen_of(scenes_of(lessons[name])[0], with_test=False).X)
        gaps = np.abs(own[:, None] - card["X"]).max(axis=2).min(axis=0)
        assert (len(gaps), gaps.max() < 1e-3) == (min(len(own), 120), True), name
    assert (cards["xor"]["model"], cards["heavy"]["model"]) == (None, None)
    assert cards["every-field"]["model"]["hypothesis"]["kind"] == "sign"
    assert cards["conics"]["model"]["hypothesis"]["weights"] == [0.6, -1, -1]
    trained = cards["learning-rate"]
    assert trained["path"][-1] == pytest.approx(trained["model"]["hypothesis"]["weights"], 1e-3)


def test_one_language_serves_all_and_lessons_sort_by_lecture(client, folder):
    for language in ("en", "zh-Hans", "zh-Hant"):
        listed = client.get("/api/v1/lessons", params={"lang": language}).json()
        assert [lesson["title"] for lesson in listed[24:]] == ["One product is enough", "四個點"]


def test_a_changed_file_is_read_again_and_hides_no_other(client, folder):
    assert len(catalog(client)["lessons"]) == 26
    (folder / "xor.toml").write_text(XOR.replace("lecture = 12", 'lecture = "twelve"'), "utf-8")
    found = catalog(client)
    assert len(found["lessons"]) == 25
    assert [(fault["file"], fault["field"]) for fault in found["faults"]] == [
        ("xor.toml", "lecture")
    ]


def test_a_course_lesson_cannot_be_replaced(client, folder):
    (folder / "xor.toml").write_text(XOR.replace('id = "xor"', 'id = "pocket"'), "utf-8")
    assert [fault["type"] for fault in catalog(client)["faults"]] == ["lesson_taken"]


DATASET = 'dataset = { name = "xor", n = 40, seed = 1, params = { margin = 0.05 } }'
RUN = 'product.transform = { terms = ["x1*x2"] }'
MISTAKES = [
    ("version = 1", "version = 2", "version", "newer"),
    ("version = 1", "", "version", "required"),
    ('id = "xor"', 'id = "xor', "", "line 3"),
    ('id = "xor"', 'id = "My Lesson"', "id", "pattern"),
    ("question =", "qestion =", "qestion", "not permitted"),
    ('title = "One product is enough"', 'title.fr = "Un"', "title.fr", "not permitted"),
    ('title = "One product is enough"', "title = {}", "title", "zh-Hans"),
    ("Can a single", "Can {n} single", "question", "'n'"),
    ('name = "xor"', 'name = "zor"', "setup.dataset.name", "'xor'"),
    ("margin = 0.05", "margin = 7", "setup.dataset.params.margin", "1"),
    ("margin = 0.05", "margin = 1", "setup.dataset.params.margin", "no room"),
    (DATASET, "", "setup.dataset", "required"),
    (DATASET, 'points = "absent.json"', "setup.points", "cannot be read"),
    (DATASET, "points = { X = [[0, 0]], y = [1, 0] }", "setup.points", "one y"),
    (DATASET, "points = { X = [[0, 0]], y = [9] }", "setup.points", "0 to 5"),
    ('"regression-classifier"', '"svm"', "setup.learner", "'pla'"),
    ('"regression-classifier"', '"pla", eta = -1', "setup.learner.eta", "greater than 0"),
    ('"regression-classifier"', '"linear-regression"', "setup.learner", "does not suit"),
    (RUN, 'product.route = "x"', "runs.product.route", "best-line"),
    (RUN, 'product.transform.terms = ["x3"]', "runs.product.transform.terms[1]", "x3"),
    (RUN, "product.weights = [1]", "runs.product.weights", "3 numbers"),
    ('"run.n"', '"ran.n"', "values.n", "'ran'"),
    ('"run.n"', '"run.count"', "values.n", "'count'"),
    ('"run.e_in.zero_one"', '"run.e_in.zero_on"', "values.error", "'zero_on'"),
    ('"run.n"', '"n + 1"', "values.n", "'n'"),
    ('n = "run.n"', 'run = "1"', "values.run", "taken"),
    ('"error == 0"', '"error = 0"', "steps[1].say[1].when", "cannot be read"),
    ("{error:%}", "{eror:%}", "steps[1].say[1].otherwise", "'eror'"),
    ('controls = ["terms"]', 'controls = ["knob"]', "steps[1].controls[1]", "'degree'"),
    (RUN, 'product.transform = { degree = 1, terms = ["1"] }', "runs.product.transform", "both"),
    ('tab = "zspace"', 'figure = "chart"', "steps[1].figure", "'nested-sets'"),
    ('tab = "zspace"', 'tools = ["pen"]', "steps[1].tools[1]", "'playback'"),
    ('tab = "zspace"', "weights = [1, 2]", "steps[1].weights", "1 numbers"),
    ('tab = "zspace"', "add = { X = [[1]], y = [1] }", "steps[1].add.X", "2 numbers"),
]  # fmt: skip


@pytest.mark.parametrize(("right", "wrong", "field", "words"), MISTAKES)
def test_a_fault_names_its_file_and_field(tmp_path, right, wrong, field, words):
    assert right in XOR
    (tmp_path / "mine.toml").write_text(XOR.replace(right, wrong), "utf-8")
    found = read_folder(tmp_path)
    [fault] = found.faults
    assert (fault.file, fault.field, found.lessons) == ("mine.toml", field, {})
    assert words in fault.msg
    assert str(tmp_path) not in fault.model_dump_json()


FLAWS = [
    ('tab = "zspace"', 'views.experiments.name = "repet"',
     "steps[1].views.experiments.name", "'repet'"),
    ('tab = "zspace"', 'views.traning.view = "chart"', "steps[1].views.traning", "training"),
    ('tab = "zspace"', 'views.errors.view = "curve"', "steps[1].views.errors.view", "curves"),
    ('tab = "zspace"', 'views.training.pins = [{ learner.model = "svm" }]',
     "steps[1].views.training.pins[1].learner", "'svm'"),
    ("are right", "[are right]{.blue}", "steps[1].say[1]", "series-0"),
    ('tab = "zspace"', 'figure = "tab"', "steps[1].figure", "No tab is open"),
    ('"error == 0"', '"error"', "steps[1].say[1].when", "not true or false"),
    ('"error == 0"', '"n + 1"', "steps[1].say[1].when", "not true or false"),
    ('"product.mistakes > 0"', '"product.mistakes"', "choices[2].right", "not true or false"),
    ('"run.e_in.zero_one"', '"run.e_in"', "steps[1].say[1]", "'error == 0' gives no number"),
    ('"run.n"', '"run.w[7]"', "steps[1].say[1]", "'n' gives no number"),
    ('"product.mistakes == 0"', '"product.mistakes < 0"', "choices", "No choice is right"),
    ('question = "', 'question.when = "n > 50"\nquestion.en = "', "question.when", "hides this"),
]  # fmt: skip


@pytest.mark.parametrize(("right", "wrong", "field", "words"), FLAWS, ids=range(len(FLAWS)))
def test_a_flaw_is_reported_and_the_lesson_stays(tmp_path, caplog, right, wrong, field, words):
    (tmp_path / "mine.toml").write_text(XOR.replace(right, wrong), "utf-8")
    found = read_folder(tmp_path)
    fault = found.faults[-1]  # A value that two texts use is a fault of each.
    assert (fault.field, fault.left_out, list(found.lessons)) == (field, False, ["xor"])
    assert words in fault.msg
    assert caplog.messages[-1] == f"Lesson mine.toml has a fault. {field}: {fault.msg}"
    assert len(caplog.messages) == len(found.faults) == 1 + (wrong == '"run.w[7]"')


def test_the_views_that_a_file_may_name_are_the_pages():
    for tab, (_, names) in VIEWS.items():
        strings = json.loads((HOME / f"static/locales/en/{tab}.json").read_text("utf-8"))
        key = {"training": "training.view.{}", "experiments": "experiments.{}.claim"}
        assert {key.get(tab, tab + ".{}").format(name) for name in names} <= strings.keys()
    script = (HOME / "static/js/experiments/settings.js").read_text("utf-8")
    assert ast.literal_eval(re.search(r"NAMES = (\[.*?\])", script, re.S)[1]) == [
        *VIEWS["experiments"][1]
    ]


def test_words_that_do_not_say_what_they_assume_are_marked_after_a_change(client, folder):
    def unsure(step, **changes):
        scene = scenes_of(library_module.library().lessons["xor"])[step]
        screen = as_written(screen_of(scene)) | changes
        body = {"lesson": "xor", "step": step, "screen": screen}
        found = client.post("/api/v1/lessons/measure", json=body).json()
        assert "withdrawn" not in found
        return found.get("unsure", [])

    assert unsure(0) == unsure(1) == []
    assert unsure(0, y=[0, 1] * 20) == ["say.0"]
    # The condition reads the run on screen, but the answers read a run with terms of its own.
    assert unsure(1, transform={"degree": 2}) == ["question"]
    assert unsure(1, weights=[-1]) == ["question", "try"]


def test_notepads_byte_order_mark_is_fine_and_another_encoding_is_named(tmp_path):
    (tmp_path / "a.toml").write_text(XOR, "utf-8-sig")
    (tmp_path / "b.toml").write_text(XOR.replace("Yes", "是的"), "big5")
    found = read_folder(tmp_path)
    assert list(found.lessons) == ["xor"]
    assert "utf-8" in found.faults[0].msg


def test_the_example_in_the_docs_is_a_lesson(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "writing-lessons.md").read_text("utf-8")
    (tmp_path / "a.toml").write_text(re.search(r"```toml\n(.*?)```", page, re.S)[1], "utf-8")
    assert list(read_folder(tmp_path).lessons) == ["xor"]


@pytest.mark.parametrize(
    "text", ["open('x')", "a.b()", "[x for x in a]", "lambda: 1", "max(a, axis=1)"]
)
def test_an_expression_is_not_python(text):
    with pytest.raises(Refusal):
        parse(text)


def test_expressions_work_entry_by_entry_and_see_no_attributes():
    names = {"a": {"b": [3, 4]}, "none": None}.get
    assert evaluate("norm(a.b * 2) - a.b[-1] ** 2", names) == -6
    assert evaluate("all(2 < a.b <= 4) and not a.b[0] == 4", names) is True
    for text in ("a.b.shape", "a.__class__", "a.b[2]", "none + 1"):
        with pytest.raises(Unmeasurable):
            evaluate(text, names)
