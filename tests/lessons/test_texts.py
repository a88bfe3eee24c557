"""The course's words, in all three languages."""

import re
from collections import Counter

import pytest

from app.home import HOME
from app.lessons.catalog import catalog
from app.lessons.checks import texts
from app.lessons.flaws import flaws
from app.lessons.format import COLORED, COLORS, Claim, Text, placeholders
from app.lessons.library import COURSE, read_folder

LIBRARY = read_folder(COURSE)
LANGUAGES = ["en", "zh-Hans", "zh-Hant"]
FOREIGN = {
    "zh-Hans": "邏輯|迴歸|資料|演算法|機率|雜訊|這|個|點|線",
    "zh-Hant": "數據|(?<!演)算法|概率|噪聲|回歸|这|个|点|线",
}


def all_texts(lesson):
    found = [text for _, text, _ in texts(lesson)]
    points = lesson.setup.points
    return [*found, points.credit, *points.inputs] if points else found


def faults_of(text):
    versions = text.versions
    faults = [f"no {language}" for language in LANGUAGES if language not in versions]
    if len({frozenset(placeholders(words)) for words in versions.values()}) > 1:
        faults.append("different numbers")
    spans = (COLORED.finditer(words) for words in versions.values())
    if len({frozenset(span["color"] for span in each if span["color"]) for each in spans}) > 1:
        faults.append("different colours")
    for language, words in versions.items():
        if words.count("$") % 2 or words.count("**") % 2:
            faults.append(f"unclosed markup in {language}")
        if language in FOREIGN and re.search(FOREIGN[language], words):
            faults.append(f"another region's terms in {language}")
        if language != "en" and words == versions.get("en") and re.search("[a-z]{3}", words):
            faults.append(f"English in {language}")
    return faults


def test_all_the_lessons_load():
    assert LIBRARY.faults == []
    lectures = Counter(lesson.lecture for lesson in LIBRARY.lessons.values())
    assert lectures == {9: 5, 10: 5, 11: 7, 12: 7}


@pytest.mark.parametrize("name", LIBRARY.lessons)
def test_every_text_is_whole_in_every_language(name):
    found = all_texts(LIBRARY.lessons[name])
    assert {text.en: faults_of(text) for text in found if faults_of(text)} == {}


@pytest.mark.parametrize("name", LIBRARY.lessons)
def test_a_lesson_has_no_flaw_and_every_sentence_says_what_it_assumes(name):
    lesson = LIBRARY.lessons[name]
    assert [flaw.msg for flaw in flaws(lesson)] == []
    assert [t.en for t in all_texts(lesson) if isinstance(t, Claim) and t.assumes is None] == []


# The course's own notation, which its Chinese notes keep too.
SYMBOLS = {
    "in",
    "out",
    "LIN",
    "VC",
    "err",
    "sqr",
    "CE",
    "SCE",
    "SGD",
    "PLA",
    "sign",
    "trace",
    "argmax",
}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_chinese_formula_holds_no_english_word(language):
    lessons = catalog(LIBRARY, language).lessons
    said = [each for lesson in lessons for step in lesson.steps for each in step.say]
    written = " ".join(f"{each.text} {each.otherwise} {each.formula}" for each in said)
    upright = re.findall(r"\\(?:text\w*|mathrm|operatorname\*?)\{([^}]*)\}", written)
    assert set(re.findall("[A-Za-z]+", " ".join(upright))) == SYMBOLS


def test_a_missing_translation_or_number_is_noticed():
    assert faults_of(Text.model_validate({"en": "{n} [points]{.fit}", "zh-Hans": "一些点"})) == [
        "no zh-Hant",
        "different numbers",
        "different colours",
    ]


@pytest.mark.parametrize("name", LIBRARY.lessons)
def test_every_lesson_asks_explains_with_a_formula_and_offers_something_to_try(name):
    lesson = LIBRARY.lessons[name]
    assert len(lesson.choices) >= 2
    assert any(paragraph.formula for step in lesson.steps for paragraph in step.say)
    assert lesson.steps[-1].try_next
    assert all(step.figure and step.tools is not None for step in (lesson.setup, *lesson.steps))


def test_the_colours_that_a_file_may_name_are_the_pages():
    styles = (HOME / "static/css/tints.css").read_text("utf-8")
    assert re.findall(r'^\[data-color="(.+)"\]', styles, re.MULTILINE) == list(COLORS)
