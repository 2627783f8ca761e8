"""Games between the bots that a class has handed in. Each bot has a guest of its own."""

from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path

from tablegames.core.bots import Bot
from tablegames.core.game import Game
from tablegames.core.state import State
from tablegames.execution import Outcome, Runner
from tablegames.execution.scheduler import Runners
from tablegames.matches.match import LONGEST_NAME, read_name
from tablegames.pyodide.guest import Guest, most_guests
from tablegames.tournament import seat
from tablegames.tournament.playing import after_move
from tablegames.tournament.results import PlayedGame, after_moves
from tablegames.tournament.running import SECONDS_PER_MOVE


def bots_in(files: Mapping[str, Path], taken: Iterable[str] = ()) -> dict[str, bytes]:
    """Each file's code, under a name made from its key."""
    bots: dict[str, bytes] = {}
    for place, path in files.items():
        stem = name = read_name(place[:-3][-LONGEST_NAME + 10 :])
        if not name or name in taken:
            stem = name = f"{name}.py"
        copies = 1
        while name in bots:
            copies += 1
            name = f"{stem} ({copies})"
        bots[name] = path.read_bytes()
    return bots


class Referee:
    """Holds the state, so that a bot is sent nothing but its own view."""

    def __init__(self, game: Game, bots: Mapping[str, Bot | bytes], sandbox: Path | None) -> None:
        self.game, self.bots, self.sandbox = game, bots, sandbox
        self.guests = Runners(self._new_guest, has_room=lambda: most_guests() > 2)
        self.functions: dict[str, list[str]] = {}  # that could be each bot; the last plays

    def _new_guest(self, name: str) -> Runner:
        bot = self.bots[name]
        guest = Guest(self.sandbox, {seat.FILE: bot}) if isinstance(bot, bytes) else Guest(None, {})
        guest.most_seconds = 12 * SECONDS_PER_MOVE
        return guest

    def play(self, start: State, seats: tuple[str, ...], seed: str) -> PlayedGame:
        state, moves, fault, printed_last = start, list[tuple[int, str, str]](), "", ""
        seated: dict[int, Runner] = {}
        with ExitStack() as borrowed:
            while not state.is_over and not fault:
                place, outcome = state.to_move, Outcome()
                if place not in seated:
                    seated[place] = borrowed.enter_context(self.guests.borrowed(seats[place]))
                    outcome = self._sit_down(seated[place], seats[place], f"{seed} {place}")
                if not outcome.stopped:
                    view = state.view(place)
                    outcome = seated[place].made(seat.move, view, seconds=SECONDS_PER_MOVE)
                if outcome.stopped:
                    fault = outcome.stopped.reason
                else:
                    state, fault = after_move(state, move := str(outcome.result)[:200])
                if fault:
                    printed_last = outcome.printed
                    seated[place].close()
                else:
                    moves.append((place, move, outcome.printed))
        return after_moves(start, seats, moves, fault, printed_last)

    def _sit_down(self, guest: Runner, name: str, seed: str) -> Outcome:
        bot = None if isinstance(self.bots[name], bytes) else self.bots[name]
        outcome = guest.made(seat.sit_down, bot, self.game.name, seed, seconds=SECONDS_PER_MOVE)
        if isinstance(outcome.result, list):
            self.functions[name] = [str(each) for each in outcome.result[-20:]]
        return outcome
