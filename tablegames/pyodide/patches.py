"""What we change in a browser's Python: before its snapshot is taken, and as the site starts it."""

import json
import sys
from importlib import import_module
from types import ModuleType
from typing import Any

from tablegames.pyodide.depth import keep_recursion_within_the_stack
from tablegames.pyodide.printing import limit_printing


def import_ipycanvas_without_numpy() -> None:
    """A snapshot cannot hold NumPy, which is slow to import. It now comes when it is needed."""

    def from_numpy(name: str) -> Any:
        is_needless = name == "ndarray" and "numpy" not in sys.modules  # nothing is an array yet
        return () if is_needless else getattr(import_module("numpy"), name)

    def to_buffer(commands: object) -> object:
        text = json.dumps(commands).encode()
        return {"shape": [len(text)], "dtype": "uint8"}, memoryview(text)

    sys.modules["numpy"] = ModuleType("numpy")
    vars(import_module("ipycanvas.canvas"))["commands_to_buffer"] = to_buffer
    vars(sys.modules.pop("numpy"))["__getattr__"] = from_numpy


def start_the_kernel() -> None:
    shell = import_module("pyodide_kernel").ipython_shell
    import_module("piplite.piplite")  # or JupyterLite does, when the student's files are mounted
    import_module("ipywidgets").register_comm_target()  # it was imported before there was a kernel
    painter = vars(import_module("ipycanvas.canvas"))["_CANVAS_MANAGER"]
    painter.close()  # likewise, and the page must be sent this widget
    shell.events.register("pre_run_cell", lambda _: painter.open())
    shell.Completer.use_jedi = False  # it is too large and too slow for a page
    keep_recursion_within_the_stack(shell)
    limit_printing(shell)
    # The kernel sends None as `undefined`, which is dropped, so a hidden widget stays hidden.
    comm = import_module("pyodide_kernel.comm").Comm
    send, read = comm.publish_msg, import_module("pyodide.code").run_js  # JSON.parse refuses NaN
    comm.publish_msg = lambda self, kind, data, **rest: send(
        self, kind, read(f"({json.dumps(data)})"), **rest
    )
