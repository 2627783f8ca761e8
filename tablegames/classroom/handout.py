"""The notebooks that a class is given."""

from pathlib import Path

from tablegames.matches.autosave import write_atomically

_PACKAGED = Path(__file__).parents[1] / "notebooks"
IS_A_CHECKOUT = not _PACKAGED.is_dir()
NOTEBOOKS = Path(__file__).parents[2] / "notebooks" if IS_A_CHECKOUT else _PACKAGED
START = "00_start_here.ipynb"


def copy_notebooks(target: Path, *, with_solutions: bool) -> None:
    """Copy the notebooks and their pictures. A file that is there already is never changed."""
    patterns = ["0*.ipynb", "pictures/*.png"]
    if with_solutions:
        patterns.append("solutions/0*.ipynb")
    for pattern in patterns:
        for path in sorted(NOTEBOOKS.glob(pattern)):
            copy = target / path.relative_to(NOTEBOOKS)
            if not copy.exists():
                write_atomically(copy, path.read_bytes())
