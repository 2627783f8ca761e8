import os
import tempfile

import pytest
from hypothesis import settings

SLOW = ("tests/browser/",)  # besides the tests that are marked so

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
