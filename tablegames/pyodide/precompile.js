// A build does here, under Deno, what each browser and guest would otherwise do as it starts.
import { gzipSync } from "node:zlib";
import { loadPyodide } from "./core/pyodide.mjs";

const [mounted, imports, ...packages] = Deno.args;
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" }, _makeSnapshot: true });
pyodide.mountNodeFS(mounted, "packages");
if (imports) {
  // The snapshot must remember no folder's contents, and no open file.
  pyodide.runPython(`import gc, importlib, ${imports}; importlib.invalidate_caches(); gc.collect()`, { globals: pyodide.toPy({}) });
  // Memory that was freed still holds its bytes, which would add 1.5 MB to a visit.
  const { _calloc, _free, _sbrk } = pyodide._module, end = _sbrk(0), wiped = [];
  while (_sbrk(0) === end) wiped.push(_calloc(1, 512));
  for (const place of wiped) _free(place);
  Deno.writeFileSync("core/memory.bin", gzipSync(pyodide.makeMemorySnapshot()));
}
// The sources stay, for tracebacks. Nobody edits them, so Python need not compare the two.
const how = { quiet: 1, invalidation_mode: pyodide.pyimport("py_compile").PycInvalidationMode.UNCHECKED_HASH };
how.rx = pyodide.pyimport("re").compile("numpy/(distutils|ma|polynomial|testing)/"); // seldom used
for (const name of packages) pyodide.pyimport("compileall").compile_dir.callKwargs(`${mounted}/${name}`, how);
