"""What a function's own lines say. They are read where it lives, by the Python that ran them."""

import ast
import inspect
from typing import Any


def about(answer: Any) -> dict[str, Any]:
    written, first_line = inspect.getsourcelines(answer)
    source = "".join(written)
    if source[0].isspace():  # within a block, which `textwrap.dedent` cannot always undo
        source, first_line = f"if True:\n{source}", first_line - 1
    top = ast.increment_lineno(ast.parse(source), first_line - 1).body[0]
    function = top.body[0] if isinstance(top, ast.If) else top
    if not isinstance(function, ast.FunctionDef) or function.name != answer.__name__:
        return {}
    lines = function.body[1 if ast.get_docstring(function) else 0 :]
    names = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
    return {
        "is_blank": all(map(_is_blank, lines)),
        "names": sorted(names),
        "if_blank": _where_the_blank_is(function),
    }


def _is_blank(line: ast.AST) -> bool:
    return ast.unparse(line) in ("...", "pass", "return", "return ...")


def _where_the_blank_is(function: ast.FunctionDef) -> str:
    for line in function.body[:-1]:
        if ast.unparse(line) == "return ...":
            ends = "ends your function, so the lines below it never run"
            return f"Line {line.lineno}, `return ...`, {ends}."
    for node in ast.walk(ast.Module(function.body, [])):  # a type hint's `...` is no blank
        if isinstance(node, ast.Constant) and node.value is ...:
            return f"There is still a `...` in line {node.lineno}."
    return ""
