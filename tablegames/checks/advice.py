"""What a function's own lines, or the error that it raised, say about its fault."""

import ast
import inspect
from collections.abc import Iterator
from typing import Any

from tablegames.checks.verdict import Kind
from tablegames.core.words import shortened
from tablegames.execution import Failure

REMEMBERS = (
    "So it remembers earlier calls, or uses chance. Look for a total, a list or a memo "
    "that is made outside the function, or as a default argument, and is never reset."
)
_MISSING_RETURN = (
    "A function gives None when it ends without a `return`, so one is missing. "
    "Printing a value, or storing it, does not return it."
)
_EITHER_NONE = "It ended without a `return`, or at one whose value is None."
_BLANK_LEFT = "A `...` is still waiting for your code"
_BLOCKS = {ast.For: "for", ast.While: "while", ast.If: "if", ast.FunctionDef: "def"}
_FOR_A_TUPLE = "A tuple cannot be changed. `list(...)` makes a copy that can."
# Python says what kind of fault it is only in the words of its message.
_BY_PYTHONS_WORDS = {
    "NoneType": (
        "Something there is None. It may be a value that was never filled in, or what `print` "
        "gives, or a function that ends without a `return`."
    ),
    "'ellipsis'": f"{_BLANK_LEFT}.",
    "unhashable type": (
        "`@cache` and a dictionary's keys cannot take a list. `tuple(...)` makes it a tuple."
    ),
    "'tuple' object has no attribute": _FOR_A_TUPLE,
    "'tuple' object does not support": _FOR_A_TUPLE,
    "'tuple' object doesn't support": _FOR_A_TUPLE,
}


def on_error(failure: Failure) -> str:
    if failure.error == "RecursionError":
        return "Does every call get a smaller question, and is there a case that ends it?"
    return next((said for words, said in _BY_PYTHONS_WORDS.items() if words in failure.message), "")


def has_source(function: object) -> bool:
    return _definition(function) is not None


def is_as_handed_out(function: object, starter: str) -> bool:
    """Whether a function has only a blank in it, or is the same as the `starter`."""
    definition = _definition(function)
    if definition is None:
        return False
    if starter and ast.unparse(definition) == ast.unparse(ast.parse(starter)):
        return True
    lines = definition.body[1:] if ast.get_docstring(definition) else definition.body
    return all(map(_is_blank, lines))


def is_used(parameter: str, function: object) -> bool:
    """Whether a function's lines name one of its parameters. If they are not known, they may."""
    definition = _definition(function)
    return definition is None or any(
        isinstance(node, ast.Name) and node.id == parameter for node in ast.walk(definition)
    )


def may_have_a_table(function: object) -> bool:
    """Whether a function has a decorator, such as `@cache`, stores by an index, or appends."""
    definition = _definition(function)
    return definition is not None and any(
        getattr(node, "decorator_list", None)
        or (isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store))
        or (isinstance(node, ast.Attribute) and node.attr == "append")
        for node in ast.walk(definition)
    )


def from_the_source(function: object, kind: Kind) -> str:
    definition = _definition(function)
    if definition and kind in (Kind.RETURNED_NONE, Kind.RETURNED_BLANK, Kind.WRONG):
        for place, line in enumerate(definition.body):
            if isinstance(line, ast.Return):
                if _cuts_off_the_answer(line, definition.body[place + 1 :]):
                    cure = " Delete it." if _is_blank(line) else ""
                    return f"{_ends(line)}, so the lines below it never run.{cure}"
                del definition.body[place + 1 :]  # such as the starter's `return ...`
    if kind is Kind.RETURNED_NONE:
        return _why_none(definition) if definition else _EITHER_NONE
    if definition and kind is Kind.RETURNED_BLANK:
        return _where_the_blank_is(definition)
    if definition and kind is Kind.WRONG:
        return _loop_of_one_round(definition)
    return ""


def _definition(function: Any) -> ast.FunctionDef | None:
    """The function's `def`, with the line numbers of its cell."""
    try:
        lines, first = inspect.getsourcelines(function)
        if lines[0][0].isspace():  # within a block, which `textwrap.dedent` cannot always undo
            lines, first = ["if True:\n", *lines], first - 1
        tree = ast.increment_lineno(ast.parse("".join(lines)), first - 1)
    except (OSError, TypeError, SyntaxError, IndexError):
        return None
    definition = tree.body[0].body[0] if isinstance(tree.body[0], ast.If) else tree.body[0]
    name = inspect.unwrap(function).__name__
    return (
        definition if isinstance(definition, ast.FunctionDef) and definition.name == name else None
    )


def _is_blank(line: ast.AST) -> bool:
    return ast.unparse(line) in ("...", "pass", "return", "return ...")


def _cuts_off_the_answer(line: ast.Return, below: list[ast.stmt]) -> bool:
    if not _is_blank(line):
        below = [node for each in below for node in ast.walk(each) if isinstance(node, ast.Return)]
    return not all(map(_is_blank, below))


def _ends(line: ast.stmt) -> str:
    return f"Line {line.lineno}, `{shortened(ast.unparse(line), 40)}`, ends your function"


def _where_the_blank_is(definition: ast.FunctionDef) -> str:
    if ast.unparse(last := definition.body[-1]) == "return ...":
        return f"{_ends(last)}. Write your result in place of the `...`."
    blanks = [node for node in ast.walk(definition) if getattr(node, "value", None) is ...]
    lines = [node.lineno for node in blanks if isinstance(node, ast.Constant)]
    return f"{_BLANK_LEFT}, in line {min(lines)}." if lines else f"{_BLANK_LEFT}."


def _why_none(definition: ast.FunctionDef) -> str:
    if _always_returns(definition.body):
        return (
            "It reached a `return` whose value is None. A `return` with nothing after it gives "
            "None, and so do `print(...)`, `.sort()` and a function that ends without a `return`."
        )
    returns = [line for line in _own_lines(definition) if isinstance(line, ast.Return)]
    if not returns:
        return _misplaced_return(definition) or _MISSING_RETURN
    # Which `return` it came to, if any, is not known.
    bare = [line for line in returns if ast.unparse(line) in ("return", "return None")]
    gives_none = f"The one in line {bare[0].lineno} gives None." if bare else ""
    return " ".join(filter(None, [_EITHER_NONE, gives_none, _misplaced_return(definition)]))


def _misplaced_return(definition: ast.FunctionDef) -> str:
    """For a function whose very last line is a `return` within a block."""
    *blocks, last = _last_lines(definition)
    if not blocks or not isinstance(last, ast.Return) or type(blocks[-1]) not in _BLOCKS:
        return ""
    block, other_cure = blocks[-1], ""
    if isinstance(block, ast.If):
        if block.orelse:
            return ""
        other_cure = ", or add a `return` for the other case"
    if isinstance(block, ast.FunctionDef):
        other_cure = f", or add a `return` below `{block.name}` for the outer function"
    return (
        f"The `return` in line {last.lineno} is inside the `{_BLOCKS[type(block)]}` of line "
        f"{block.lineno}: look at its indentation{other_cure}."
    )


def _always_returns(lines: list[ast.stmt]) -> bool:
    if lines and isinstance(last := lines[-1], ast.If):
        return _always_returns(last.body) and _always_returns(last.orelse)
    return any(isinstance(line, ast.Return) for line in lines)


def _own_lines(block: ast.AST) -> Iterator[ast.AST]:
    """All that is in a block, but for the functions that it defines."""
    for node in ast.iter_child_nodes(block):
        if not isinstance(node, ast.FunctionDef):
            yield node
            yield from _own_lines(node)


def _last_lines(statement: ast.stmt) -> Iterator[ast.stmt]:
    """A block's last statement, then the last within that, and so on."""
    while lines := getattr(statement, "orelse", None) or getattr(statement, "body", None):
        statement = lines[-1]
        yield statement


def _loop_of_one_round(definition: ast.FunctionDef) -> str:
    for loop in ast.walk(definition):
        if not isinstance(loop, ast.For | ast.While) or not isinstance(loop.body[-1], ast.Return):
            continue
        if not any(isinstance(node, ast.Continue) for node in ast.walk(loop)):
            return (
                f"The `return` in line {loop.body[-1].lineno} ends the loop of line {loop.lineno} "
                "in its first round. Look at its indentation."
            )
    return ""
