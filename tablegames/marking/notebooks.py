"""Where our notebooks are, and what any notebook holds."""

import ast
import json
import textwrap
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from tablegames.execution import call_now

_PACKAGED = Path(__file__).parents[1] / "notebooks"
IS_A_CHECKOUT = not _PACKAGED.is_dir()
NOTEBOOKS = Path(__file__).parents[2] / "notebooks" if IS_A_CHECKOUT else _PACKAGED
_LONGEST_PARSED = 100_000

warnings.filterwarnings("ignore", module="<parsed>")  # such as for "\d" in a student's text


class Cell(NamedTuple):
    source: str
    is_code: bool
    ran_as: int  # the number in its margin, or 0


def read_cells(content: bytes) -> list[Cell] | None:
    """A notebook's cells, whatever is amiss elsewhere in its file. None if it is no notebook."""
    try:
        return [*map(_cell, json.loads(content)["cells"])]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def _cell(data: Any) -> Cell:
    count = data.get("execution_count")
    source = "".join(data.get("source", "")).replace("\r\n", "\n")
    return Cell(source, data["cell_type"] == "code", count if isinstance(count, int) else 0)


def statements(source: str) -> list[ast.stmt]:
    """None, if this Python cannot read it."""
    try:  # one thread at a time: in two at once, Python 3.11's parser can raise a SystemError
        code = textwrap.dedent(source[:_LONGEST_PARSED])
        return call_now(lambda: ast.parse(code, "<parsed>")).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def checks_in(source: str) -> Iterator[tuple[str, str]]:
    """What each `check` of a cell is given. A cell with gaps is read line by line."""
    lines = statements(source) or [each for line in source.split("\n") for each in statements(line)]
    for node in (node for line in lines for node in ast.walk(line)):
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] == "check":
            keywords = sorted(node.keywords, key=lambda each: each.arg != "exercise")
            match [*node.args, *(each.value for each in keywords)]:
                case [ast.Constant(str(given)), answer]:
                    yield given, answer.id if isinstance(answer, ast.Name) else ""


def bare(source: str) -> set[str]:
    """Each statement without its comments, docstring and layout, so that code can be compared."""
    found = statements(source)
    for each in found:
        if isinstance(each, ast.FunctionDef) and ast.get_docstring(each):
            del each.body[0]
    try:
        return {ast.dump(each) for each in found} or {source.strip()}
    except RecursionError:
        return {source.strip()}
