"""Runs the benchmarks: `python -m tests.benchmarks [NAME ...]`. They need the `bench` extra."""

import sys
from importlib import import_module

for name in sys.argv[1:] or (
    "score",
    "playouts",
    "memory",
    "watch",
    "tap",
    "site",
    "strength",
    "coach",
    "marking",
):
    print(f"## {name}", flush=True)
    import_module(f"tests.benchmarks.{name}").main()
