"""What the site changes in a browser's Python. The sandbox's guest needs none of it."""

import gc
from importlib import import_module
from typing import Any

from tablegames.pyodide.depth import keep_recursion_within_the_stack
from tablegames.pyodide.printing import CellPrinting


def start_the_kernel() -> None:
    gc.disable()  # the imports leave no garbage, and looking for it takes time
    shell = import_module("pyodide_kernel").ipython_shell
    _import_what_a_table_needs(shell)
    gc.freeze()
    gc.enable()
    keep_recursion_within_the_stack(shell)
    CellPrinting(shell)
    _send_none_as_null()


def _import_what_a_table_needs(shell: Any) -> None:
    """While the page is loading. ipycanvas makes a widget, which the page must be sent later."""
    shell.send_comm = lambda *message: None
    import_module("piplite")
    import_module("tablegames.table.table")
    painter = vars(import_module("ipycanvas.canvas"))["_CANVAS_MANAGER"]
    painter.close()
    shell.events.register("pre_run_cell", lambda _: painter.open())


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
