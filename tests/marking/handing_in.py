"""Notebooks as students hand them in, and their marks."""

import csv
import io
import json
import zipfile
from pathlib import Path

from nbformat.v4 import new_code_cell, new_notebook

from tablegames.cli.command import main

CASES = Path(__file__).parents[1] / "cases" / "handed_in"
IMPORT = "from tablegames.lessons import check"
RIGHT = "def sets_only(plates):\n    return sum(n for n in plates if plates.count(n) > 1)\n"
WRONG = RIGHT.replace("> 1", "== 2")
CHECK = 'check("sets only", sets_only)'
HAND = 'my_hand = "6 7 8 8 8"\ncheck("beat greedy", my_hand)'


def notebook(*cells):
    cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    return json.dumps(new_notebook(cells=cells)).encode()


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def rows_of(sheet):
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def marked(path, *options, sandbox=False):
    """Most tests need no sandbox: the guest's code is the same, and starts sooner without."""
    sheet = (path if path.is_dir() else path.parent) / "marks.csv"
    options = [*map(str, options), *([] if sandbox else ["--no-sandbox"])]
    assert main(["mark", str(path), "--csv", str(sheet), *options]) == 0
    return rows_of(sheet)
