"""Lays the table, or draws a hand to try, from the game's mix of plates."""

from collections.abc import Sequence
from random import Random

from tablegames.core.chance import Seed, seeded, shuffled
from tablegames.core.errors import UnreadableError
from tablegames.core.game import Option, Settings
from tablegames.core.reading import numbered_lines, switch, whole_number
from tablegames.hamsters.rules import State
from tablegames.scoring import score
from tablegames.scoring.greedy import Numbers, points, sets_first
from tablegames.scoring.reading import Hand, read_plates
from tablegames.scoring.rules import BROKEN, NUMBERS, STAR, WILD

MIX = NUMBERS * 8 + WILD * 4 + STAR * 6 + BROKEN * 10
SHORT_STACK = 36
SEAT_COUNTS = range(2, 7)
_SIZES = range(3, 9)
_LONGEST_STACK = 500


def new_game(
    players: int = 4,
    *,
    seed: Seed = None,
    must_turn: bool = False,
    table: str | None = None,
    stack: Hand | None = None,
    short: bool = False,
) -> State:
    """A game of Hamster Table for 2 to 6 players.

    The same `seed` gives the same deal. With `must_turn` a hamster may not push straight on.
    `table` is rows of plates on separate lines, and `stack` is plates from the top.
    A `short` game is dealt a stack of 36 plates, not 84.
    """
    players = whole_number(players, "The number of players", SEAT_COUNTS[0], SEAT_COUNTS[-1])
    rng, size = seeded(seed), 5 if players <= 4 else 6
    cells, plates = "".join(shuffled(MIX, rng)[: size * size]), "".join(shuffled(MIX, rng))
    if switch(short, "short"):
        plates = plates[:SHORT_STACK]
    if table is not None:
        rows = _read_table(table)
        size, cells = len(rows), "".join(rows)
    if stack is not None:
        plates = _read(stack, "In the stack")
        if len(plates) > _LONGEST_STACK:
            raise UnreadableError(
                f"A stack holds at most {_LONGEST_STACK} plates, and this has {len(plates)}."
            )
    must_turn = switch(must_turn, "must_turn")
    return State(
        size, cells, plates, places=(None,) * players, catches=("",) * players, must_turn=must_turn
    )


def _read(plates: Hand, where: str) -> str:
    try:
        return read_plates(plates)
    except UnreadableError as error:
        raise UnreadableError(f"{where}: {error}") from None


def _read_table(table: str) -> Sequence[str]:
    rows = {}
    for number, line in numbered_lines(table, "A table"):
        spaced = " ".join(line) if len(line.strip()) == 3 else line  # here "3x4" is three plates
        rows[number] = _read(spaced, f"Line {number} of the table")
    if len(rows) not in _SIZES:
        raise UnreadableError(f"A table has 3 to 8 rows, and this has {len(rows)}.")
    for number, row in rows.items():
        if len(row) != len(rows):
            raise UnreadableError(
                f"Line {number} of the table has {len(row)} plates. A table is square and full, "
                f"so each of its {len(rows)} rows needs {len(rows)}."
            )
    return list(rows.values())


def write_start(state: State) -> tuple[Settings, Settings]:
    rows = [" ".join(map(str, row)) for row in state.view(None).table]
    return {"must_turn": state.must_turn}, {"table": rows, "stack": " ".join(state.stack)}


def read_start(players: int, options: Settings, dealt: Settings) -> State:
    table, stack = "\n".join(dealt["table"]), _read(dealt["stack"], "In the stack")
    return new_game(players, must_turn=options["must_turn"], table=table, stack=list(stack))


_LENGTHS = {f"short game: {SHORT_STACK} plates": True, f"full game: {len(MIX)} plates": False}
OPTIONS = (
    Option("short", "Length", _LENGTHS, read=lambda view: len(view.stack) <= SHORT_STACK),
    Option("must_turn", "Pushing straight on", {"is allowed": False, "is barred": True}),
)


def numbered_hand(size: int, rng: Random) -> Numbers:
    return tuple(sorted(shuffled([int(plate) for plate in MIX if plate.isdigit()], rng)[:size]))


def random_hand(size: int = 7, *, seed: Seed = None) -> str:
    """A hand of 4 to 30 numbered plates in which runs matter: sets first would lose points."""
    size = whole_number(size, "The size", 4, 30)
    rng = seeded(seed)
    while True:
        hand = numbered_hand(size, rng)
        if points(sets_first(hand)) < score(hand):
            return " ".join(map(str, hand))
