"""A teacher's judge. It is kept as source, which any Python can run, and only a runner runs it."""

import ast
import builtins
import inspect
import symtable
from collections.abc import Iterator
from typing import Any

from tablegames.checks.answer import runner_for
from tablegames.checks.base import ruling
from tablegames.execution import StoppedError, checkpoint
from tablegames.stepper.problem import StudentCodeError

SECONDS_A_RULING = 3
_NO_ANNOTATIONS = "from __future__ import annotations\n"  # so that they need no imports


def source_of(judge: Any) -> str:
    try:
        code = judge.__code__
        (node,) = (
            node
            for node in ast.walk(ast.parse("".join(inspect.findsource(judge)[0])))
            if isinstance(node, ast.FunctionDef | ast.Lambda)
            and (node.lineno, getattr(node, "name", "<lambda>"))
            == (code.co_firstlineno, code.co_name)
            and len(node.args.posonlyargs + node.args.args) == code.co_argcount
        )
    except (AttributeError, OSError, SyntaxError, ValueError):
        raise StudentCodeError(
            "The judge cannot be saved, since its source is not to be found. "
            "Write it as a plain `def`, with no decorator, in a cell or a file."
        ) from None
    source = ("judge = " if isinstance(node, ast.Lambda) else "") + ast.unparse(node)
    own = {*judge.__globals__, *code.co_freevars}
    for name in _global_names(symtable.symtable(_NO_ANNOTATIONS + source, "", "exec")):
        if name != code.co_name and (name in own or not hasattr(builtins, name)):
            raise StudentCodeError(
                f"The judge cannot be saved by itself, since it uses `{name}` from outside. "
                "Import or define that inside the judge."
            )
    return source


def _global_names(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced())
    for inner in table.get_children():
        yield from _global_names(inner)


def rulings(source: str, questions: list[tuple[Any, Any, Any]]) -> list[bool | str]:
    """On each (result, right answer, arguments), up to the first that is not True."""
    try:
        with runner_for() as runner:
            return runner.call(_rulings, source, questions, seconds=SECONDS_A_RULING)
    except StoppedError as stopped:
        accepted = int(stopped.notes[-1]) if stopped.notes else 0
        return [*[True] * accepted, f"The judge could not decide on that: it {stopped.reason}."]


def _rulings(source: str, questions: list[tuple[Any, Any, Any]]) -> list[bool | str]:
    names: dict[str, Any] = {}
    exec(compile(_NO_ANNOTATIONS + source, "<judge>", "exec"), names)
    *_, judge = names.values()
    said: list[bool | str] = []
    for place, (result, right, arguments) in enumerate(questions):
        checkpoint(place)
        said.append(ruling(judge, result, right, arguments))
        if said[-1] is not True:
            break
    return said
