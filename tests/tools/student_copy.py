"""Derives the students' exercise notebooks from those with the solutions.

The lines between `# solution` and `# end` are replaced by a blank to fill in, or by the text
after `# solution:`.
"""

import re
from pathlib import Path

import nbformat

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
SOLUTIONS = sorted(NOTEBOOKS.glob("solutions/0*.ipynb"))
STUDENTS = [NOTEBOOKS / path.name for path in SOLUTIONS]
_SOLUTION = re.compile(r"^( *)# solution(?:: (.*))?\n((?s:.*?)) *# end$", re.MULTILINE)


def _blank(block):
    indent, given, solution = block.groups()
    return indent + (given or ("return ..." if indent else f"{solution.split(' = ')[0]} = ..."))


def student_copy(name):
    notebook = nbformat.read(NOTEBOOKS / "solutions" / name, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source, cell.outputs = _SOLUTION.sub(_blank, cell.source), []
        else:
            cell.source = cell.source.replace(": solutions", "").replace("](../", "](")
    return notebook
