"""Where our notebooks are, and what any notebook holds."""

from pathlib import Path

_PACKAGED = Path(__file__).parents[1] / "notebooks"
IS_A_CHECKOUT = not _PACKAGED.is_dir()
NOTEBOOKS = Path(__file__).parents[2] / "notebooks" if IS_A_CHECKOUT else _PACKAGED
