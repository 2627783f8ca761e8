"""What the site changes in a browser's Python. The sandbox's guest needs none of it."""

from importlib import import_module
from typing import Any

from tablegames.pyodide.depth import keep_recursion_within_the_stack
from tablegames.pyodide.printing import CellPrinting


def patch_the_kernel() -> None:
    shell = import_module("pyodide_kernel").ipython_shell
    keep_recursion_within_the_stack(shell)
    CellPrinting(shell)
    _send_none_as_null()


def _send_none_as_null() -> None:
    """The kernel sends None as `undefined`, which is dropped, so a hidden widget stays hidden."""
    null, comm = import_module("pyodide.ffi").jsnull, import_module("pyodide_kernel.comm").Comm
    send = comm.publish_msg

    def with_nulls(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: with_nulls(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [with_nulls(each) for each in value]
        return null if value is None else value

    comm.publish_msg = lambda self, kind, data, **rest: send(self, kind, with_nulls(data), **rest)
