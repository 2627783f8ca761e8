"""What the site changes in a browser's Python. The sandbox's guest needs none of it."""

import gc
import json
from importlib import import_module
from typing import Any

from tablegames.pyodide.depth import keep_recursion_within_the_stack
from tablegames.pyodide.printing import limit_printing


def start_the_kernel() -> None:
    gc.disable()  # the imports leave no garbage, and looking for it takes time
    shell = import_module("pyodide_kernel").ipython_shell
    _import_what_a_table_needs(shell)
    gc.freeze()
    gc.enable()
    shell.Completer.use_jedi = False  # it is too large and too slow for a page
    keep_recursion_within_the_stack(shell)
    limit_printing(shell)
    _send_none_as_null()


def _import_what_a_table_needs(shell: Any) -> None:
    """While the page is loading. ipycanvas makes a widget, which the page must be sent later."""
    shell.send_comm = lambda *message: None
    import_module("ipywidgets").register_comm_target()  # it was imported before there was a kernel
    import_module("tablegames.table.table")
    painter = vars(import_module("ipycanvas.canvas"))["_CANVAS_MANAGER"]
    painter.close()
    shell.events.register("pre_run_cell", lambda _: painter.open())


def _send_none_as_null() -> None:
    """The kernel sends None as `undefined`, which is dropped, so a hidden widget stays hidden."""
    comm = import_module("pyodide_kernel.comm").Comm
    send, read = comm.publish_msg, import_module("pyodide.code").run_js  # JSON.parse refuses NaN
    comm.publish_msg = lambda self, kind, data, **rest: send(
        self, kind, read(f"({json.dumps(data)})"), **rest
    )
