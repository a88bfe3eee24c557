"""A student at a step of a lesson: what they can do, the screen that the page then sends, and
the words that it shows. tests/browser/test_lesson_words.py holds this to the real page."""

import re

from app.lessons.library import COURSE, read_folder
from app.lessons.measure import MeasureRequest, measure
from app.lessons.scenes import as_written, scenes_of, slots
from app.training.datasets import generate
from app.training.generators import DatasetSpec
from app.work.budget import Budget

LESSONS = read_folder(COURSE).lessons
FRESH = {
    "regression-classifier": {"model": "regression-classifier"},
    **{name: {"model": name, "max_steps": 500} for name in ("pla", "pocket", "logistic")},
    "multinomial": {"model": "multinomial", "max_steps": 500},
}


class Student:
    def __init__(self, name, step, **settings):
        """`settings` stand in for those that the step gives its experiment."""
        self.name, self.step, self.lesson = name, step, LESSONS[name]
        self.scene = scene = scenes_of(self.lesson)[step]
        self.learner, self.weights = as_written(scene.learner), scene.weights
        self.transform = as_written(scene.transform) or {"degree": 1}
        self.own_settings = scene.views.get("experiments", {}) | settings
        self.settings = dict(self.own_settings)
        self.dataset = self.test = None
        if dataset := scene.dataset:
            self.dataset = {"n": dataset.size, "noise": dataset.noise_level}
            self.sample(**dataset.model_dump(include={"name", "seed", "params"}))
        else:
            self._take(scene.points)

    def _take(self, points):
        """Each point is [x, y, whether the lesson added it]."""
        self.points = [
            [x, y, source is not points]
            for source in (points, self.scene.add)
            if source
            for x, y in zip(source.X, slots(source.y, self.scene), strict=True)
        ]
        return self

    def sample(self, **changes):
        self.dataset |= changes
        drawn = generate(DatasetSpec.model_validate(self.dataset | {"n_test": 1000}))
        self.test = {"X": drawn.test.X, "y": slots(drawn.test.y, self.scene)}
        return self._take(drawn)

    def new_sample(self):
        return self.sample(seed=self.dataset["seed"] + 1)

    def add(self, x, y):
        self.points.append([x, y, False])
        return self

    def drag(self, row, place):
        point = self.points[row]
        if len(point[0]) == 1:
            point[:2] = place[:1], place[1]
        else:
            point[0] = place
        return self

    def first(self, label):
        return [y for _, y, _ in self.points].index(label)

    def erase(self, row):
        del self.points[row]
        return self

    def relabel(self, labels):
        for point, label in zip(self.points, labels, strict=True):
            point[1] = label
        return self

    def set_weights(self, weights):
        self.weights = weights
        return self

    def option(self, **options):
        if "optimizer" in options:
            self.learner.pop("eta", None)
        self.learner |= options
        return self.set_weights(None)

    def model(self, name):
        base = self.learner.get("base", self.learner)
        if name != self.learner["model"]:
            self.learner = FRESH.get(name) or {"model": name, "base": base}
            self.learner = dict(base if name == base["model"] else self.learner)
        return self.set_weights(None)

    def phi(self, **transform):
        self.transform = transform
        return self.set_weights(None)

    def adjust(self, **settings):
        self.settings |= settings
        return self

    @property
    def screen(self):
        X, y, is_added = map(list, zip(*self.points, strict=True))
        learner = self.learner
        if len(set(y)) > 2 and learner["model"] in FRESH.keys() - {"multinomial"}:
            learner = {"model": "ova", "base": learner}
        screen = {"X": X, "y": y, "learner": learner, "transform": self.transform, "seed": 0}
        screen |= {"test": self.test} if self.test else {}
        return screen | {
            "added": [row for row, flag in enumerate(is_added) if flag],
            "dataset": self.dataset,
            "weights": self.weights,
            "view": self.scene.view.model_dump(),
            "experiment": self._experiment(screen) if self.scene.tab == "experiments" else None,
        }

    def _experiment(self, screen):
        settings, name = self.settings, self.settings["name"]
        points = {key: screen[key] for key in screen if key != "transform"}
        if name == "learning-curve":
            body = {key: screen[key] for key in ("learner", "transform")} | {
                "dataset": {key: self.dataset[key] for key in ("name", "noise", "params")},
                "seed": self.dataset["seed"],
                **{key: settings[key] for key in ("sizes", "trials")},
            }
        elif name == "degree-sweep":
            body = points | {"max_degree": settings.get("maxDegree", 8)}
            body |= {"scale": False, "mixed": True, "warm_start": False}
            body["validation"] = {"folds": 10, "shuffle": True}
        elif name == "snooping":
            body = points | {"subset_size": settings.get("subsetSize", 2)}
            body["transform"] = {"degree": settings.get("poolDegree", 4), "scale": False}
        else:
            keys = ("X", "transform") if name == "shattering" else ("X", "y", "transform")
            body = {key: screen[key] for key in keys}
        adjusted = settings != self.own_settings
        return {"route": f"experiments/{name}", "body": body, "adjusted": adjusted}

    def reads(self):
        """The English words on show, with the numbers in them and the verdict's answer."""
        request = {"lesson": self.name, "step": self.step, "screen": self.screen}
        found = measure(MeasureRequest.model_validate(request), Budget())
        lesson, step = self.lesson, self.step
        words = {}
        for at, (said, holds) in enumerate(zip(lesson.said_at(step), found.holds, strict=True)):
            if holds is not None:
                words[f"say.{at}"] = said if holds else said.otherwise
        words["question"] = lesson.question if step <= 1 else None
        words["try"] = lesson.steps[step - 1].try_next if step else None
        shown = {key: text for key, text in words.items() if text and key not in found.withdrawn}
        names = {name for text in shown.values() for name in text.placeholders}
        return {
            "words": {
                key: re.sub(r"\s+", " ", text.in_language("en")) for key, text in shown.items()
            },
            "numbers": {name: found.values[name] for name in names},
            "right": found.right if "question" in shown else [],
            "changed": found.changed,
        }
