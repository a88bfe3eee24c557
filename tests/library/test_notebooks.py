"""The example notebooks run from top to bottom, in a real kernel."""

import nbformat
import pytest
from nbclient import NotebookClient

from tests.servers import ROOT

# Something that each notebook must come to say.
SAYS = {
    "09-linear-regression": "trace(H) = 2.0",
    "10-logistic-regression": "inside θ and outside it.\nYou have the sum",
    "11-classification": "agree at every step",
    "12-nonlinear-transformation": "<Work: 80 points",
}


def test_every_notebook_is_listed():
    assert {file.stem for file in (ROOT / "notebooks").glob("*.ipynb")} == SAYS.keys()


@pytest.mark.parametrize("name", SAYS)
@pytest.mark.slow
def test_a_notebook_runs(name, tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setenv(
        "JUPYTER_DATA_DIR", str(tmp_path)
    )  # so that no other python3 kernel is found
    notebook = nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    check = "assert 'playground' not in dir() or playground.error is None, playground.error"
    notebook.cells.append(nbformat.v4.new_code_cell(check))
    NotebookClient(notebook, timeout=300, startup_timeout=300).execute(cwd=ROOT)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    texts = [output.get("text") or output.data["text/plain"] for output in outputs]
    assert SAYS[name] in "".join(texts)
    assert not any("Warning" in text for text in texts)
    assert any("image/png" in output.get("data", {}) for output in outputs)
