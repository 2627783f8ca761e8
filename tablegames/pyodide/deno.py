"""Runs Deno, which fetches Pyodide and runs it, and the other tools that a build needs."""

import os
import subprocess
import sysconfig
from collections.abc import Mapping
from pathlib import Path

sysconfig.get_config_vars()  # Deno is found by them, and two threads must not both fill them in


def deno_command(*options: str) -> list[str]:
    """Deno allows a script nothing but what `options` grant."""
    from deno import find_deno_bin

    return [find_deno_bin(), "run", "--quiet", "--no-prompt", "--no-config", "--no-lock", *options]


def run_tool(
    command: list[str], folder: Path, purpose: str, settings: Mapping[str, str] | None = None
) -> str:
    """What it printed. `purpose` completes "Could not ..."."""
    done = subprocess.run(
        command,
        cwd=folder,
        env={**os.environ, "NO_COLOR": "1", "DENO_NO_UPDATE_CHECK": "1", **(settings or {})},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        last_words = "\n".join(f"{done.stdout}{done.stderr}".splitlines()[-8:])
        raise OSError(f"Could not {purpose}:\n{last_words}")
    return done.stdout
