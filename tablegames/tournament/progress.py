"""A progress bar: a widget in a notebook, a line in a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[int], object]]:
    if "ipykernel" in sys.modules:
        import ipywidgets
        from IPython.display import display

        bar = ipywidgets.IntProgress(max=total, style={"description_width": "initial"})
        bundle = {**bar._repr_mimebundle_(), "text/plain": f"Playing {total} games"}
        display(bundle, raw=True)  # type: ignore[no-untyped-call]

        def report(done: int) -> None:
            bar.value, bar.description = done, f"{done} of {total} games"

        yield report
    elif sys.stderr.isatty():
        yield lambda done: sys.stderr.write(f"\r[{'#' * (30 * done // total):30}] {done}/{total}")
        print(file=sys.stderr)
    else:
        yield lambda done: None
