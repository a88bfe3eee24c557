"""The plans and homework that come with the course: saved activities, in three languages."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from app.lessons.format import Language
from app.rooms.refusals import Declined
from app.rooms.views import ListedPlan, SavedActivities

FOLDER = Path(__file__).parent / "plans"


def _in_language(written: Any, lang: Language) -> Any:
    if isinstance(written, list):
        return [_in_language(each, lang) for each in written]
    if not isinstance(written, dict):
        return written
    if lang in written:
        return written[lang]
    return {name: _in_language(each, lang) for name, each in written.items()}


@cache
def _plans(lang: Language) -> dict[str, Any]:
    files = {file.stem: tomllib.loads(file.read_text("utf-8")) for file in FOLDER.glob("*.toml")}
    return {name: _in_language(plan, lang) | {"name": name} for name, plan in files.items()}


def listed(lang: Language) -> list[ListedPlan]:
    found = map(ListedPlan.model_validate, _plans(lang).values())
    return sorted(found, key=lambda plan: (plan.lecture, plan.self_paced))


def saved(name: str, lang: Language) -> SavedActivities:
    if (plan := _plans(lang).get(name)) is None:
        message = "There is no such plan. Pick one from the list."
        raise Declined("missing", "plan_unknown", message)
    return SavedActivities.of(plan["title"], plan["activities"])
