"""What a function's own lines say. They are read where it lives, by the Python that ran them."""

import ast
import inspect
from typing import Any

from tablegames.core.words import shortened

_BLOCKS = {ast.For: "for", ast.While: "while", ast.If: "if", ast.FunctionDef: "def"}


def about(answer: Any) -> dict[str, Any]:
    """Facts, and a sentence for each way in which the function may turn out to be wrong."""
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
    cut_off = _cut_off(function)
    return {
        "is_blank": all(map(_is_blank, lines)),
        "names": sorted(names),
        "has_a_table": any(map(_keeps_results, ast.walk(function))),
        "if_none": cut_off or _why_none(function),
        "if_blank": cut_off or _where_the_blank_is(function),
        "if_wrong": cut_off or _loop_of_one_round(function),
    }


def _is_blank(line: ast.AST) -> bool:
    return ast.unparse(line) in ("...", "pass", "return", "return ...")


def _keeps_results(node: ast.AST) -> bool:
    is_store = isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)
    is_append = isinstance(node, ast.Attribute) and node.attr == "append"
    return is_store or is_append or bool(getattr(node, "decorator_list", None))


def _cut_off(function: ast.FunctionDef) -> str:
    """Names a `return` that stands above the answer, and drops the lines that never run."""
    for place, line in enumerate(function.body):
        if isinstance(line, ast.Return):
            function.body, below = function.body[: place + 1], function.body[place + 1 :]
            if all(map(_is_blank, below)):
                break
            return (
                f"Line {line.lineno}, `{shortened(ast.unparse(line), 40)}`, ends your function, "
                "so the lines below it never run."
            )
    return ""


def _where_the_blank_is(function: ast.FunctionDef) -> str:
    for node in ast.walk(function):
        if isinstance(node, ast.Constant) and node.value is ...:
            return f"The `...` in line {node.lineno} is still waiting for your code."
    return ""


def _why_none(function: ast.FunctionDef) -> str:
    if not any(isinstance(node, ast.Return) for node in ast.walk(function)):
        return (
            "A function gives None when it ends without a `return`, so one is missing. "
            "Printing a value, or storing it, does not return it."
        )
    either = "It ended without a `return`, or at one whose value is None, as that of `print` is."
    block, last = function, function.body[-1]
    while lines := getattr(last, "orelse", None) or getattr(last, "body", None):
        block, last = last, lines[-1]  # type: ignore[assignment]
    if isinstance(last, ast.Return) and type(block) in _BLOCKS and block is not function:
        return (
            f"{either} The `return` in line {last.lineno} is inside the `{_BLOCKS[type(block)]}` "
            f"of line {block.lineno}: look at its indentation, or add a `return` below."
        )
    return either


def _loop_of_one_round(function: ast.FunctionDef) -> str:
    for loop in ast.walk(function):
        if not isinstance(loop, ast.For | ast.While) or not isinstance(loop.body[-1], ast.Return):
            continue
        if not any(isinstance(node, ast.Continue) for node in ast.walk(loop)):
            return (
                f"The `return` in line {loop.body[-1].lineno} ends the loop of line {loop.lineno} "
                "in its first round. Look at its indentation."
            )
    return ""
