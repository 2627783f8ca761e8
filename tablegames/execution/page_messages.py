"""Lets None reach a widget in a browser.

JupyterLite's kernel sends None as JavaScript's `undefined`, which is dropped on the way to the
page. A widget that was hidden with `layout.display` would then never be shown again.
"""

from importlib import import_module
from typing import Any


def send_none_as_null() -> None:
    null, comm = import_module("pyodide.ffi").jsnull, import_module("pyodide_kernel.comm").Comm
    send = comm.publish_msg

    def with_nulls(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: with_nulls(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [with_nulls(each) for each in value]
        return null if value is None else value

    comm.publish_msg = lambda self, kind, data, **rest: send(self, kind, with_nulls(data), **rest)
