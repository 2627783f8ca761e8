"""Lets None reach a widget in a browser.

JupyterLite's kernel sends None as JavaScript's `undefined`, which is dropped on the way to the
page. A widget that was hidden with `layout.display` would then never be shown again.
"""

from importlib import import_module
from typing import Any


def send_none_as_null(shell: Any) -> None:
    null, send = import_module("pyodide.ffi").jsnull, shell.send_comm

    def with_nulls(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: with_nulls(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [with_nulls(each) for each in value]
        return null if value is None else value

    shell.send_comm = lambda kind, content, *rest: send(kind, with_nulls(content), *rest)
