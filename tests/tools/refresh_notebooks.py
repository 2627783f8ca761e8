"""Runs the notebooks and stores their outputs: `python -m tests.tools.refresh_notebooks`.

A stored widget would be dead, so only its text is kept. JupyterLab shows no SVG in a notebook
that has not been run yet, so each drawing is stored as a PNG too.
"""

import base64
import os
import sys
import tempfile

import nbformat
from nbclient import NotebookClient

from tests.browser.harness import chromium
from tests.tools.pictures import svg_to_png
from tests.tools.student_copy import NOTEBOOKS, STUDENTS, student_copy


def refresh(path, page):
    notebook = student_copy(path.name) if path in STUDENTS else nbformat.read(path, as_version=4)
    metadata = nbformat.from_dict(dict(notebook.metadata))
    NotebookClient(notebook, store_widget_state=False, record_timing=False).execute()
    notebook.metadata = metadata
    for cell in notebook.cells:
        for data in (output.get("data", {}) for output in cell.get("outputs", ())):
            data.pop("application/vnd.jupyter.widget-view+json", None)
            if "image/svg+xml" in data:
                png = svg_to_png(page, data["image/svg+xml"])
                data["image/png"] = base64.b64encode(png).decode()
    nbformat.write(notebook, path)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as saves, chromium() as browser:
        os.environ["TABLEGAMES_SAVES"] = saves
        page = browser.new_page()
        for path in sorted({*NOTEBOOKS.rglob("0*.ipynb"), *STUDENTS}):
            if ".ipynb_checkpoints" not in path.parts and "".join(sys.argv[1:]) in path.name:
                refresh(path, page)
