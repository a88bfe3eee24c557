"""The page words notes and errors itself, so each one that the server can send needs words."""

import ast
import json
import re

from tests.servers import ROOT

PREFIXES = {"Note": "note", "Refusal": "error", "conflict": "error", "PydanticCustomError": "error"}


def words(language, pattern="*.json"):
    files = (ROOT / "static/locales" / language).glob(pattern)
    return {key: text for file in files for key, text in json.loads(file.read_bytes()).items()}


def placeholders(text):
    return set(re.findall(r"{(\w+)}", text))


def messages_in_the_source():
    shell_only = set((ROOT / "app/shell").rglob("*.py"))
    sources = {*(ROOT / "app").rglob("*.py"), *(ROOT / "linear_lab").rglob("*.py")}
    for file in sorted(sources - shell_only):
        for call in ast.walk(ast.parse(file.read_bytes())):
            name = getattr(getattr(call, "func", None), "id", None)
            if name in PREFIXES and call.args and isinstance(call.args[0], ast.Constant):
                yield f"{PREFIXES[name]}.{call.args[0].value}", call


def test_every_code_and_type_has_english_words():
    keys = {key for key, _ in messages_in_the_source()}
    assert {"error.one_class", "note.rank_deficient", "error.view_range"} <= keys
    assert keys - words("en").keys() == set()


def test_every_placeholder_is_sent():
    english = words("en", "server.json")
    for key, call in messages_in_the_source():
        sent = {keyword.arg for keyword in call.keywords}
        for params in call.args[2:]:
            sent |= {name.value for name in params.keys} if isinstance(params, ast.Dict) else {None}
        if key in english and None not in sent:
            assert placeholders(english[key]) <= sent, key


def test_the_translations_have_the_same_keys_and_placeholders():
    def shape(language):
        return {key: placeholders(text) for key, text in words(language, "server.json").items()}

    assert shape("zh-Hans") == shape("zh-Hant") == shape("en")
