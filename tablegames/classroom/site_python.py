"""The Python that the site runs in a browser: Pyodide's core, and the packages that we need."""

import hashlib
import io
import json
import re
import shutil
import subprocess
import sys
import tarfile
import urllib.request
import zipfile
import zlib
from importlib.metadata import version
from pathlib import Path
from typing import Any

from tablegames.core.errors import UnreadableError

_RELEASE = "https://github.com/pyodide/pyodide/releases/download/{0}/pyodide-core-{0}.tar.bz2"
_LOCK = "pyodide-lock.json"
_CORE = {"pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", _LOCK}
_PACKAGE = Path(__file__).parents[1]
_OURS = ("anywidget", "cloudpickle", "ipywidgets", "tqdm")
# They hold only the widgets' JavaScript, which the site has already.
_NOT_NEEDED = ("jupyterlab_widgets", "widgetsnbextension")
# ipycanvas imports Pillow, which has no wheel for a browser, for calls that we never make.
_NO_PILLOW = 'def __getattr__(name):\n    raise AttributeError("This site has no Pillow.")\n'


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


def add_packages(target: Path) -> list[str]:
    """Put the packages beside the core, and make its lock list just those. Returns their names."""
    lock = json.loads((target / _LOCK).read_bytes())
    _download_wheels(lock, target)
    _write_zip(target, "tablegames", _library_files())
    _write_zip(target, "pillow", {"PIL/__init__.py": b"", "PIL/Image.py": _NO_PILLOW.encode()})
    lock["packages"] = {}
    for path in sorted([*target.glob("*.whl"), *target.glob("*-*.zip")]):
        name, release = path.stem.split("-")[:2]
        if name in _NOT_NEEDED:
            path.unlink()
            continue
        name = re.sub(r"[_.]", "-", name).lower()
        lock["packages"][name] = {
            "name": name,
            "version": release,
            "file_name": path.name,
            "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
            "install_dir": "site",
            "package_type": "package",
            "imports": [],  # all are loaded as the kernel starts
            "depends": [],
        }
    (target / _LOCK).write_text(json.dumps(lock), encoding="utf-8")
    return list(lock["packages"])


def _download_wheels(lock: Any, target: Path) -> None:
    info, tested = lock["info"], lock["packages"]
    pip = [sys.executable, "-m", "pip", "download", "--only-binary=:all:", "--dest=."]
    pip += [f"--python-version={info['python']}"]
    pip += [f"--platform=pyemscripten_{info['abi_version']}_wasm32"]
    # The kernel's packages in the versions that Pyodide is tested with, and ours as installed here.
    kernel = [f"{name}=={tested[name]['version']}" for name in ("micropip", "ipython", "jedi")]
    ours = [f"{name}=={version(name)}" for name in _OURS]
    run_tool([*pip, *kernel, *ours], target, "download the site's packages")
    # NumPy's wheel for a browser may be a release candidate.
    canvas = ["--no-deps", "--pre", "numpy", f"ipycanvas=={version('ipycanvas')}"]
    run_tool([*pip, *canvas], target, "download the site's packages")


def _library_files() -> dict[str, bytes]:
    return {
        path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes()
        for path in sorted(_PACKAGE.rglob("*"))
        if path.suffix in (".py", ".css", ".js", ".json")
    }


def _write_zip(target: Path, name: str, files: dict[str, bytes]) -> None:
    """Named after its content, so that a browser never keeps the one from an older build."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path, data in files.items():
            archive.writestr(zipfile.ZipInfo(path), data, zipfile.ZIP_DEFLATED)
    digest = hashlib.sha256(content.getvalue()).hexdigest()[:12]
    (target / f"{name}-{digest}.zip").write_bytes(content.getvalue())
