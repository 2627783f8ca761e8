import pytest

from tablegames import play
from tablegames.table import live as live_module
from tablegames.widgets.controls import PAGE
from tests.table.person import Person


@pytest.fixture
def sit(saves, monkeypatch):
    """Seats a person at a new table, which is closed afterwards. By default nobody is a bot."""
    monkeypatch.setattr(live_module, "SECONDS_A_BOT_MOVE", 0)
    monkeypatch.setattr(live_module, "SECONDS_AFTER_A_ROUND", 0)
    monkeypatch.setattr(PAGE, "animate", False)
    tables = []

    def make(start, **options):
        tables.append(play(start, **{"seats": ["person"] * start.players} | options))
        return Person(tables[-1])

    yield make
    for table in tables:
        table.close()
