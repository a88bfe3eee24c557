"""The page's imports point one way, and the plot stands apart from the playground."""

import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).resolve().parents[1] / "static" / "js"
# A type that a comment imports is never loaded.
COMMENT = re.compile(r"/\*\*.*?\*/", re.DOTALL)
RELATIVE_IMPORT = re.compile(r'\b(?:from|import)\s*\(?\s*"(\.[^"]+)"')
# Beside plot/ and math/, all that the plot may use. None of them holds any state.
STATELESS = {"format.js", "state/points.js", "state/workspace.js", "ui/canvas.js", "ui/html.js"}


def import_graph(folder):
    graph = {}
    for script in folder.rglob("*.js"):
        names = RELATIVE_IMPORT.findall(COMMENT.sub("", script.read_text(encoding="utf-8")))
        graph[script.relative_to(folder).as_posix()] = {
            (script.parent / name).resolve().relative_to(folder).as_posix() for name in names
        }
    return graph


def test_no_script_imports_itself_by_way_of_others():
    TopologicalSorter(import_graph(SCRIPTS)).prepare()


def test_a_circle_that_closes_on_demand_is_found(tmp_path):
    (tmp_path / "a.js").write_text('import {\n  b,\n} from "./b.js";')
    (tmp_path / "b.js").write_text('export const b = () => import("./a.js");')
    with pytest.raises(CycleError):
        TopologicalSorter(import_graph(tmp_path.resolve())).prepare()


def test_the_plot_reaches_none_of_the_playgrounds_state():
    graph = import_graph(SCRIPTS)
    allowed = STATELESS | {name for name in graph if name.startswith(("plot/", "math/"))}
    assert "plot/scene.js" in graph["plot/plot.js"]
    assert {name: graph[name] - allowed for name in allowed if graph[name] - allowed} == {}
