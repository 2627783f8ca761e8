"""Makes a student's code do the same again, whatever ran before it in the same process."""

import os
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tablegames.execution.frames import is_students
from tablegames.execution.guarded import replaced


@contextmanager
def repeatable(seed: str) -> Iterator[None]:
    """Every source of chance follows from `seed`, and the user's modules are imported anew."""
    from numpy import random as numpy_random  # late, since it is slow to import

    source, plain_seed = random.Random(f"{seed} system"), random.Random.seed

    def seed_from_source(self: random.Random, a: Any = None, version: int = 2) -> None:
        plain_seed(self, source.getrandbits(128) if a is None else a, version)

    python_state, numpy_state = random.getstate(), numpy_random.get_state()
    modules = _take_out_students_modules()
    random.seed(seed)
    numpy_random.seed(source.getrandbits(32))
    random.Random.seed = seed_from_source  # type: ignore[method-assign]
    try:
        # `secrets`, and a NumPy generator that is given no seed, ask the system through `random`.
        with (
            replaced(vars(os), urandom=source.randbytes),
            replaced(vars(random), _urandom=source.randbytes),
        ):
            yield
    finally:
        random.Random.seed = plain_seed  # type: ignore[method-assign]
        random.setstate(python_state)
        numpy_random.set_state(numpy_state)
        _take_out_students_modules()
        sys.modules.update(modules)


def _take_out_students_modules() -> dict[str, Any]:
    taken = {}
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__") or ""
        if file.endswith(".py") and is_students(file) and not name.startswith("__"):
            taken[name] = sys.modules.pop(name)
    return taken
