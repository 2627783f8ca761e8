import pytest

from tablegames import play
from tablegames.table import table as table_module
from tests.table.person import Person


@pytest.fixture
def sit(saves, monkeypatch):
    """Seats a person at a new table, which is closed afterwards. By default nobody is a bot."""
    monkeypatch.setattr(table_module, "SECONDS_A_BOT_MOVE", 0)
    monkeypatch.setattr(table_module, "SECONDS_AFTER_A_ROUND", 0)
    tables = []

    def make(start, **options):
        tables.append(play(start, **{"seats": ["person"] * start.players} | options))
        return Person(tables[-1])

    yield make
    for table in tables:
        table.close()
