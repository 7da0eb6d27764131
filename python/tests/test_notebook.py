from pathlib import Path

import nbformat
from nbclient import NotebookClient


def test_the_tour_is_stored_bare_and_runs():
    notebook = nbformat.read(Path(__file__).parent.parent / "tour.ipynb", as_version=4)
    nbformat.validate(notebook)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert all(not cell.outputs and cell.execution_count is None for cell in code)

    NotebookClient(notebook, timeout=300).execute()
    shown = [output.get("data", {}) for cell in code for output in cell.outputs]
    assert sum("image/png" in data for data in shown) >= 8
    assert any("data:image/gif" in data.get("text/html", "") for data in shown)
    assert any(data.get("text/plain", "").startswith("Proved.") for data in shown)
