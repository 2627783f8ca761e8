// A build does here, under Deno, what each browser and guest would otherwise do as it starts.
import { gzipSync } from "node:zlib";
import { loadPyodide } from "../../../core/pyodide.mjs"; // beside "packages", in which this runs

const [mounted] = Deno.args;
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" }, _makeSnapshot: true });
pyodide.mountNodeFS(mounted, "packages");
// The snapshot may hold no object of JavaScript's, no compiled C, and no folder's contents.
const imported = pyodide.runPython(`import gc, importlib.readers, sys, tablegames.pyodide.patches
tablegames.pyodide.patches.import_ipycanvas_without_numpy()
import IPython.core.completerlib, IPython.core.magics, IPython.core.shellapp, tablegames.table.table
import _strptime, anywidget, csv, ctypes, getpass, secrets, statistics
importlib.invalidate_caches(); gc.collect(); gc.freeze()
"|".join(module.__file__ for name, module in sys.modules.items() if name.startswith("tablegames"))`, { globals: pyodide.toPy({}) });
// Memory that was freed still holds its bytes, which would add 1.5 MB to a visit.
const { _calloc, _free, _sbrk } = pyodide._module, end = _sbrk(0), wiped = [];
while (_sbrk(0) === end) wiped.push(_calloc(1, 512));
for (const place of wiped) _free(place);
Deno.writeFileSync("core/memory.bin", gzipSync(pyodide.makeMemorySnapshot()));
// The sources stay, for tracebacks. Nobody edits them, so Python need not compare the two.
const how = { quiet: 1, invalidation_mode: pyodide.pyimport("py_compile").PycInvalidationMode.UNCHECKED_HASH };
how.rx = pyodide.pyimport("re").compile(`${imported}|numpy/(distutils|ma|polynomial|testing)/`); // done, or seldom used
for (const name of ["numpy", "pyodide_kernel", "tablegames", "tqdm"]) pyodide.pyimport("compileall").compile_dir.callKwargs(`${mounted}/${name}`, how);
