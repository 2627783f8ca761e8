import os
import tempfile

import pytest
from hypothesis import settings

# Besides the tests that are marked so: those that start browsers, or many processes or games.
SLOW = (
    "tests/browser/",
    "tests/checks/test_checks.py",
    "tests/checks/test_own_exercises.py",
    "tests/cli/test_contest.py",
    "tests/execution/",
    "tests/mole/test_advice.py",
    "tests/table/test_cells.py",
    "tests/table/test_no_game_is_lost.py",
    "tests/test_caches.py",
    "tests/tournament/test_tournament.py",
)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# nbval's kernels inherit this, so no notebook saves a game into the checkout or finds one there.
_notebook_saves = tempfile.TemporaryDirectory(prefix="tablegames-saves-")
os.environ["TABLEGAMES_SAVES"] = _notebook_saves.name


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(SLOW):
            item.add_marker(pytest.mark.slow)


@pytest.fixture
def saves(tmp_path, monkeypatch):
    """An empty folder for this test's saved games."""
    monkeypatch.setenv("TABLEGAMES_SAVES", str(tmp_path / "saves"))
    return tmp_path / "saves"
