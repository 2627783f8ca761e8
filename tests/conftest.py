import os
import tempfile

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# nbval's kernels inherit this, so no notebook saves a game into the checkout or finds one there.
_notebook_saves = tempfile.TemporaryDirectory(prefix="tablegames-saves-")
os.environ["TABLEGAMES_SAVES"] = _notebook_saves.name


@pytest.fixture
def saves(tmp_path, monkeypatch):
    """An empty folder for this test's saved games."""
    monkeypatch.setenv("TABLEGAMES_SAVES", str(tmp_path / "saves"))
    return tmp_path / "saves"
