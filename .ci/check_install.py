"""Checks the package that this Python has installed: away from the checkout, and in a locale
that is not UTF-8, `tablegames lab` serves every notebook, and those run whose numbers are given."""

import json
import os
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

EXPECTED = {path.name for path in (Path(__file__).parents[1] / "notebooks").glob("*.ipynb")}


def listing(runtime: Path, server: subprocess.Popen) -> set[str]:
    for _ in range(600):
        assert server.poll() is None, "tablegames lab stopped"
        try:
            info = json.loads(next(runtime.glob("jpserver-*.json")).read_bytes())
            address = f"{info['url']}api/contents?token={info['token']}"
            with build_opener(ProxyHandler({})).open(address) as response:
                return {entry["name"] for entry in json.load(response)["content"]}
        except (StopIteration, OSError, ValueError):
            time.sleep(0.2)
    raise TimeoutError("tablegames lab did not start")


with tempfile.TemporaryDirectory() as name:
    folder, runtime = Path(name), Path(name, "runtime")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    environment = os.environ | ascii_only | {"JUPYTER_RUNTIME_DIR": str(runtime)}
    command = [Path(sysconfig.get_path("scripts"), "tablegames"), "lab", "--no-browser"]
    command += ["--allow-root", "--ip=127.0.0.1", "--log-level=ERROR"]
    command += ["--LabApp.extension_manager=readonly"]
    with subprocess.Popen(command, cwd=folder, env=environment) as lab:
        try:
            served = listing(runtime, lab)
        finally:
            lab.terminate()
    assert served == EXPECTED | {"pictures"}, served
    nbval = ["--nbval", "--nbval-current-env", "--nbval-cell-timeout=180", "-q"]
    chosen = [f"tablegames-notebooks/{name}" for name in EXPECTED if name[:2] in sys.argv[1:]]
    assert chosen, "name the notebooks to run, such as 00 01"
    subprocess.run(
        [sys.executable, "-m", "pytest", *nbval, *sorted(chosen)],
        cwd=folder,
        env=environment,
        check=True,
    )
