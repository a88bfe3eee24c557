"""The docs list every route and setting, and their links lead somewhere."""

import ast
import re

import pytest

from app.settings import Settings
from app.training.learners import LEARNERS
from tests.servers import ROOT

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
API = ROOT / "docs/api.md"
ROOMS = ROOT / "docs/rooms.md"
COURSE_MAP = ROOT / "docs/course-map.md"


def prose(page):
    """The page without its code blocks, where a comment would pass for a heading."""
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    """As GitHub makes them: lower case, no punctuation, and a hyphen for each space."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_the_tables_of_routes_list_exactly_those_that_are_served(client):
    served = {
        f"{method.upper()} {path.removeprefix('/api/v1/')}"
        for path, methods in client.get("/openapi.json").json()["paths"].items()
        for method in methods
    }
    rows = re.findall(r"^\|.*", prose(API) + prose(ROOMS), re.MULTILINE)
    routes = re.findall(r"`((?:GET|POST|PUT|DELETE) [^`]+)`", "\n".join(rows))
    assert {route.replace("{model}", model) for route in routes for model in LEARNERS} == served


def test_every_setting_is_named():
    page = prose(ROOT / "docs/server.md")
    assert [name for name in Settings.model_fields if f"`{name.upper()}`" not in page] == []


def test_the_readme_lists_every_page():
    readme = prose(ROOT / "README.md")
    assert [
        page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme
    ] == []


def test_every_model_of_the_train_route_has_its_row():
    assert [model for model in LEARNERS if f"\n| `{model}` |" not in prose(API)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_lead_to_a_file_and_a_heading(page):
    links = [link for link in re.findall(r"\]\(([^)\s]+)\)", prose(page)) if "://" not in link]
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_the_course_map_names_functions_of_the_files_that_it_links():
    links = re.findall(r"\[`?([^\]`]+)`?\]\(([^)]+\.py)\)", prose(COURSE_MAP))
    assert links
    for name, path in links:
        module = ast.parse((COURSE_MAP.parent / path).read_text("utf-8"))
        functions = [node.name for node in module.body if isinstance(node, ast.FunctionDef)]
        assert name in functions, path
