import nbclient
import nbformat

from helpers import CHECKOUT


def test_the_notebook_runs_to_its_plot(tmp_path):
    notebook = nbformat.read(CHECKOUT / "python/examples/sweep.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path, timeout=300)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output for output in outputs if output.get("name") == "stderr"] == []
    shown = [output.data for output in outputs if "data" in output]
    assert any('class="plot"' in data.get("text/html", "") for data in shown)
    assert any("image/png" in data for data in shown)
