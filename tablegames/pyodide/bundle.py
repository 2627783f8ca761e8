"""The Python that the site runs in a browser: Pyodide's core, and the packages that we need."""

import gzip
import json
import shutil
import subprocess
import sys
import tarfile
import urllib.request
import zlib
from importlib.metadata import distributions, version
from pathlib import Path
from typing import Any

from tablegames.core.errors import UnreadableError

_HERE = Path(__file__).parent
_RELEASE = "https://github.com/pyodide/pyodide/releases/download/{0}/pyodide-core-{0}.tar.bz2"
_LOCK = "pyodide-lock.json"
_CORE = {"pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", _LOCK}
_OURS = ("anywidget", "cloudpickle", "ipywidgets", "tqdm")
# Tests, programs, headers, types of packages that the site lacks, and JavaScript that it has.
_NOT_NEEDED = (
    *("bin", "etc", "share", "jupyterlab_widgets*", "widgetsnbextension*", "*/*bextension"),
    *("numpy/**/tests", "numpy/**/include", "numpy/**/*.a", "numpy/f2py", "jedi/**/django-stubs"),
    *("jedi/**/typeshed/third_party", "*.dist-info/RECORD", "*.dist-info/direct_url.json"),
)
# Imported but never called: Pillow has no wheel for a browser, and a terminal is slow to load.
_STAND_INS = {
    "PIL/Image.py": 'def __getattr__(name): raise AttributeError("This site has no Pillow.")',
    "IPython/terminal/embed.py": 'def embed(**_): raise OSError("This site has no terminal.")',
}
_PRECOMPILE = """
import { loadPyodide } from "./pyodide.mjs";
const [packages, mounted, script] = process.argv.slice(1);
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/core", ".");
pyodide.mountNodeFS(mounted, packages);
pyodide.runPython((await import("node:fs")).readFileSync(script, "utf8"));
"""


def run_tool(command: list[str], folder: Path, purpose: str) -> None:
    done = subprocess.run(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False
    )
    if done.returncode:
        last_words = "\n".join(done.stdout.decode(errors="replace").splitlines()[-8:])
        raise OSError(f"Could not {purpose}:\n{last_words}")


def fetch_core(wanted: str, folder: Path) -> Path:
    """An archive of Pyodide's core: from npm where that is installed, or else its release."""
    instead = "(or download it, and name it with --pyodide)"
    if npm := shutil.which("npm"):
        run_tool([npm, "pack", f"pyodide@{wanted}"], folder, f"fetch Pyodide {wanted} {instead}")
        return folder / f"pyodide-{wanted}.tgz"
    address, archive = _RELEASE.format(wanted), folder / "pyodide.tar.bz2"
    try:
        with urllib.request.urlopen(address, timeout=60) as response:
            archive.write_bytes(response.read())
    except OSError as error:
        raise OSError(f"Could not fetch {address} {instead}: {error}") from None
    return archive


def unpack_core(archive: Path, wanted: str, target: Path) -> None:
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
    target.mkdir(parents=True)
    for name, content in files.items():
        (target / name).write_bytes(content)


def add_packages(core: Path, kernel_wheels: Path, *, precompile: bool = True) -> list[str]:
    """Make Pyodide's core into what python.js loads. Returns what the teacher should be told."""
    lock, packages = json.loads((core / _LOCK).read_bytes()), core.with_name("packages")
    _install(lock, kernel_wheels, packages)
    versions = {f"{each.name} {each.version}" for each in distributions(path=[str(packages)])}
    python = lock["info"]["python"]
    notes = [f"It has Python {python}, with {', '.join(sorted(versions, key=str.lower))}."]
    mounted = f"/lib/python{python.rpartition('.')[0]}/site-packages"
    try:
        if precompile:
            _precompile(core, packages, mounted)
    except OSError as error:
        notes.append(f"The site works, but Python will start more slowly in it. {error}")
    _pack(packages, mounted, core / "packages.bin")
    (core / _LOCK).write_text(json.dumps(lock | {"packages": {}}), encoding="utf-8")
    for module in list(core.glob("*.mjs")):  # a stock nginx has no type for .mjs
        module.rename(module.with_suffix(".js"))
    return notes


def _install(lock: Any, kernel_wheels: Path, target: Path) -> None:
    info, tested = lock["info"], lock["packages"]
    pip = [sys.executable, "-m", "pip", "install", "--only-binary=:all:", "--no-compile"]
    pip += [f"--target={target}", f"--python-version={info['python']}"]
    pip += [f"--platform=pyemscripten_{info['abi_version']}_wasm32"]
    pip += ["--ignore-requires-python"]  # an old pip checks this Python, and not the site's
    # The kernel's packages in the versions that Pyodide is tested with, and ours as installed here.
    kernel = [f"{name}=={tested[name]['version']}" for name in ("micropip", "ipython", "jedi")]
    ours = [f"{name}=={version(name)}" for name in _OURS]
    # pip takes a release candidate of NumPy only while no release has a wheel for this Python.
    run_tool([*pip, *kernel, *ours, "numpy"], target.parent, "download the site's packages")
    alone = [f"ipycanvas=={version('ipycanvas')}"]
    alone += [str(wheel) for wheel in kernel_wheels.glob("*.whl") if "widgets" not in wheel.name]
    run_tool([*pip, "--no-deps", *alone], target.parent, "download the site's packages")
    for path in [path for pattern in _NOT_NEEDED for path in target.glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path)
        path.unlink(missing_ok=True)
    for_a_computer = shutil.ignore_patterns(
        "__*__", "__main__.py", "marking", "site", "cli", "notebooks"
    )
    shutil.copytree(Path(__file__).parents[1], target / "tablegames", ignore=for_a_computer)
    for name, source in _STAND_INS.items():
        (target / name).parent.mkdir(exist_ok=True)
        (target / name).write_text(source, encoding="utf-8")


def _precompile(core: Path, packages: Path, mounted: str) -> None:
    if not (node := shutil.which("node")):
        raise OSError("To compile it, install Node.js and build again.")
    arguments = [str(packages), mounted, str(_HERE / "precompile.py")]
    flags = ["--liftoff-only", "--input-type=module"]  # it runs once, so optimising does not pay
    run_tool([node, *flags, "-e", _PRECOMPILE, *arguments], core, "compile it")


def _pack(packages: Path, mounted: str, archive: Path) -> None:
    paths = sorted(path for path in packages.rglob("*") if path.is_file())
    files = {f"{mounted}/{p.relative_to(packages).as_posix()}": p.read_bytes() for p in paths}
    sizes = json.dumps([(name, len(content)) for name, content in files.items()])
    content = b"".join([f"{sizes}\n".encode(), *files.values()])
    archive.write_bytes(gzip.compress(content, compresslevel=6, mtime=0))
