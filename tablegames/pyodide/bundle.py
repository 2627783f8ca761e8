"""The one Python of the site and the sandbox: Pyodide's core, our packages, and this library."""

import gzip
import hashlib
import json
import shutil
import sys
import tarfile
import tempfile
import time
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path

from platformdirs import user_cache_path

from tablegames.core.errors import UnreadableError
from tablegames.pyodide.deno import deno_command, run_tool

VERSION, PYTHON, _PLATFORM = "314.0.8", "3.14", "pyemscripten_2026_0_wasm32"
ONLY_THE_SITES = "page.bin"  # a guest may read every other file of the bundle
KERNEL = "@jupyterlite/pyodide-kernel-extension"
_HERE = Path(__file__).parent
_MOUNTED = f"/lib/python{PYTHON}/site-packages"
_LOCK = "pyodide-lock.json"
_CORE = {"pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", _LOCK}
_EXTENSIONS = "share/jupyter/labextensions"
# The right answers, and what only a notebook's kernel uses.
_FOR_THE_PAGE = ("tablegames/checks/exercises/", "piplite", "pyodide_kernel", "ipykernel")
# Tests, programs, headers, types, other languages' colours, and JavaScript that the site has.
_NOT_NEEDED = (
    *("bin", "etc", "share", "jupyterlab_widgets*", "jupyterlite*", "*/*bextension"),
    *("numpy/**/tests", "numpy/**/include", "numpy/**/*.a", "numpy/f2py", "numpy/**/*.pyi"),
    *("pygments/lexers/[!_p]*", "pygments/lexers/_*_builtins.py"),
    *("*.dist-info/RECORD", "*.dist-info/direct_url.json"),
)
# Pillow has no wheel for a browser. A terminal and an installer are slow to load, and of no use.
_STAND_INS = {
    "PIL/Image.py": 'def __getattr__(name): raise AttributeError("This site has no Pillow.")',
    "IPython/terminal/embed.py": 'def embed(**_): raise OSError("This site has no terminal.")',
    "piplite/piplite.py": 'async def install(*_, **__): print("This site can install nothing.")',
}
_SECONDS_KEPT = 7 * 24 * 3600  # unused, once there is a newer one


def bundle(archive: Path | None = None) -> Path:
    """Its folder in the user's cache. `archive` holds Pyodide's core, in place of fetching it."""
    fetched, library = _fetched(archive), _library()
    key = [fetched.name.encode(), *(name.encode() + content for name, content in library.items())]
    doing = "Adding this version of tablegames to that Python"
    return _cached("bundle", key, doing, lambda scratch: _build(scratch, fetched, library))


def extension(name: str, archive: Path | None = None) -> Path:
    """The folder of a JupyterLab extension, in the version that belongs to the bundle."""
    return _fetched(archive) / "extensions" / name


def _cached(kind: str, key: Iterable[bytes], doing: str, make: Callable[[Path], Path]) -> Path:
    """A folder appears whole or not at all, also when two commands make it at once."""
    cache = user_cache_path("tablegames", ensure_exists=True)
    folder = cache / f"{kind}-{hashlib.sha256(b''.join(key)).hexdigest()[:12]}"
    if not folder.exists():
        print(f"{doing} ({cache}) ...", file=sys.stderr, flush=True)
        with tempfile.TemporaryDirectory(prefix=f"{kind}-", dir=cache) as scratch:
            made = make(Path(scratch))
            if not folder.exists():
                made.rename(folder)
        for older in cache.glob(f"{kind}-*"):
            if older.stat().st_mtime < time.time() - _SECONDS_KEPT:
                shutil.rmtree(older, ignore_errors=True)
    folder.touch()
    return folder


def _fetched(archive: Path | None) -> Path:
    core = unpack_core(archive, VERSION) if archive else {}
    key = [*((_HERE / name).read_bytes() for name in ("pins.txt", "bundle.py")), *core.values()]
    doing = f"Fetching Python {PYTHON} for the sandbox and the site. It takes a minute, once"
    return _cached("fetched", key, doing, lambda scratch: _fetch(scratch, core))


def _fetch(scratch: Path, core: dict[str, bytes]) -> Path:
    made = scratch / "fetched"
    if not core:
        command = deno_command("--node-modules-dir=auto", f"npm:pyodide@{VERSION}/pyodide.mjs")
        run_tool(command, scratch, f"fetch Pyodide {VERSION}", {"DENO_DIR": str(scratch / "deno")})
        core = {name: (scratch / "node_modules/pyodide" / name).read_bytes() for name in _CORE}
    _write(made / "core", core)
    pip = [sys.executable, "-m", "pip", "install", "--only-binary=:all:", "--no-deps"]
    pip += ["--no-compile", "--target=packages", f"--python-version={PYTHON}"]
    pip += [f"--platform={_PLATFORM}"]
    run_tool([*pip, "-r", str(_HERE / "pins.txt")], made, "download Python's packages")
    (made / "packages" / _EXTENSIONS).rename(made / "extensions")
    wheels = (made / "extensions" / KERNEL / "static" / "pypi").glob("*.whl")
    kernel = [str(wheel) for wheel in wheels if "widgets" not in wheel.name]
    run_tool([*pip, *kernel], made, "unpack the kernel")
    for path in [path for pattern in _NOT_NEEDED for path in (made / "packages").glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path)
        path.unlink(missing_ok=True)
    _write(made / "packages", {name: source.encode() for name, source in _STAND_INS.items()})
    return made


def unpack_core(archive: Path, wanted: str) -> dict[str, bytes]:
    """Take the core's files by name, so that the archive's own paths are never used."""
    files = {}
    try:
        with tarfile.open(archive) as packed:
            for member in packed:
                name = member.name.rpartition("/")[2]
                if name in _CORE and member.isfile() and (file := packed.extractfile(member)):
                    files[name] = file.read()
    except (tarfile.TarError, EOFError, zlib.error):
        raise UnreadableError(f"{archive} is not a whole .tar.bz2 or .tgz archive.") from None
    if files.keys() != _CORE or f'"{wanted}"'.encode() not in files["pyodide.mjs"]:
        raise UnreadableError(f"{archive} does not hold Pyodide {wanted}, which the site needs.")
    return files


def _library() -> dict[str, bytes]:
    """Our own files, but for those that only a teacher's computer runs."""
    return {
        f"tablegames/{name}": content
        for name, content in _read(_HERE.parent).items()
        if not name.startswith(("cli/", "site/", "notebooks/")) and "__pycache__" not in name
    }


def _build(scratch: Path, fetched: Path, library: dict[str, bytes]) -> Path:
    made = scratch / "core"
    shutil.copytree(fetched / "core", made)
    _write(scratch / "packages", _read(fetched / "packages") | library)
    command = deno_command("--allow-all", "packages/tablegames/pyodide/precompile.js", _MOUNTED)
    run_tool(command, scratch, "compile Python's modules")
    files = _read(scratch / "packages")
    pages = {name: files.pop(name) for name in list(files) if name.startswith(_FOR_THE_PAGE)}
    lock = json.dumps(json.loads((made / _LOCK).read_bytes()) | {"packages": {}}).encode()
    _write(made, {"packages.bin": _packed(files), ONLY_THE_SITES: _packed(pages), _LOCK: lock})
    for module in list(made.glob("*.mjs")):  # a stock nginx has no type for .mjs
        module.rename(module.with_suffix(".js"))
    _write(made, {name: (_HERE / name).read_bytes() for name in ("load.js", "guest.js")})
    return made


def _packed(files: dict[str, bytes]) -> bytes:
    """As load.js reads it."""
    sizes = json.dumps([(f"{_MOUNTED}/{name}", len(content)) for name, content in files.items()])
    content = b"".join([f"{sizes}\n".encode(), *files.values()])
    return gzip.compress(content, compresslevel=6, mtime=0)


def _read(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _write(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
