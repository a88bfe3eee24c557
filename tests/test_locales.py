"""Every string exists in every language."""

import json
import re
from pathlib import Path

import pytest

STATIC = Path(__file__).parents[1] / "static"
LANGUAGES = ["en", "zh-Hans", "zh-Hant"]
NAMESPACES = sorted({path.name for path in STATIC.glob("locales/*/*.json")})
SPELT_OUT = re.compile(r'\b(?:(?:t|worded)\(\s*|Button\} words=)"([^"$]+)"')
OTHER_REGIONS_TERMS = {
    "zh-Hans": ["邏輯", "迴歸", "資料", "资料", "演算法", "机率", "杂讯"],
    "zh-Hant": [
        "逻辑",
        "回归",
        "回歸",
        "数据",
        "數據",
        "(?<!演)算法",
        "概率",
        "噪聲",
        "服務器",
        "矩阵",
        "训练",
        "点",
    ],
}


def strings(language, namespace):
    return json.loads((STATIC / "locales" / language / namespace).read_text(encoding="utf-8"))


def placeholders(text):
    return set(re.findall(r"\{(\w+)\}", text))


@pytest.mark.parametrize("namespace", NAMESPACES)
@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_translation_has_every_string_with_the_same_placeholders(language, namespace):
    english, translated = strings("en", namespace), strings(language, namespace)
    assert translated.keys() == english.keys()
    for key, text in translated.items():
        assert text.strip(), key
        assert placeholders(text) == placeholders(english[key]), key
        assert not re.search("|".join(OTHER_REGIONS_TERMS[language]), text), key
        is_sentence = len(re.findall(r"\b[a-z]{3,} ", english[key])) >= 3
        assert text != english[key] or not is_sentence, key


def test_no_key_means_two_things():
    seen = {}
    for namespace in NAMESPACES:
        for key, text in strings("en", namespace).items():
            assert seen.setdefault(key, text) == text, key


def test_every_key_that_the_scripts_spell_out_exists():
    known = {key for namespace in NAMESPACES for key in strings("en", namespace)}
    used = {
        key
        for script in STATIC.glob("js/**/*.js")
        for key in re.findall(
            r'\b(?:(?:t|worded)\(\s*|Button\} words=)"([^"$]+)"', script.read_text(encoding="utf-8")
        )
    }
    assert len(used) > 100
    assert used - known == set()
