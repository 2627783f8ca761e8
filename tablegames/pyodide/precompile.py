"""Compiles the modules that a student's Python imports, so that no browser has to.

The build runs this in that very Python, under Deno, with the packages' folder mounted.
"""

import pkgutil
import py_compile
import sys
import zipfile
from contextlib import suppress
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path

sys.dont_write_bytecode = True
kernel = import_module("pyodide_kernel").kernel_instance
kernel.interpreter.send_comm = lambda *message: None  # there is no page to send it to
import_module("piplite")
for found in pkgutil.walk_packages(import_module("tablegames").__path__, "tablegames."):
    with suppress(ImportError):  # some are only for a computer
        import_module(found.name)
kernel.complete("str.up", 6)
kernel.interpreter.InteractiveTB.structured_traceback(ValueError, ValueError(), None)

# The sources stay, for tracebacks. Nobody edits them, so Python need not compare the two.
UNCHECKED = py_compile.PycInvalidationMode.UNCHECKED_HASH
files = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
with zipfile.ZipFile("/core/python_stdlib.zip", "a", zipfile.ZIP_DEFLATED) as standard:
    for file in sorted(file for file in files if file.endswith(".py")):
        if name := file.partition(".zip/")[2]:
            Path("/tmp/source").write_bytes(standard.read(name))
            py_compile.compile("/tmp/source", "/tmp/code", file, True, -1, UNCHECKED)
            code = Path("/tmp/code").read_bytes()
            standard.writestr(zipfile.ZipInfo(f"{name}c"), code, zipfile.ZIP_DEFLATED)
        elif Path(file).exists() and not Path(cache_from_source(file)).exists():
            py_compile.compile(file, doraise=True, invalidation_mode=UNCHECKED)
