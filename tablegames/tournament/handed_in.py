"""Games between the bots that a class has handed in. Each bot has a guest of its own."""

from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from tablegames.core.bots import Bot
from tablegames.core.game import Game
from tablegames.core.state import State
from tablegames.execution import Outcome, Runner
from tablegames.execution.runner import Runners
from tablegames.pyodide.guest import Guest, most_guests
from tablegames.tournament import seat
from tablegames.tournament.playing import PlayedGame, refereed
from tablegames.tournament.running import SECONDS_PER_MOVE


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
        seated: dict[int, Runner] = {}

        def ask(state: State) -> Outcome:
            place, name = state.to_move, seats[state.to_move]
            if place not in seated:
                seated[place] = borrowed.enter_context(self.guests.borrowed(name))
                if (outcome := self._sit_down(seated[place], name, f"{seed} {place}")).stopped:
                    return outcome
            return seated[place].made(seat.move, state.view(place), seconds=SECONDS_PER_MOVE)

        with ExitStack() as borrowed:
            played = refereed(start, seats, ask)
            if played.forfeit:
                seated[played.position.to_move].close()
        return played

    def _sit_down(self, guest: Runner, name: str, seed: str) -> Outcome:
        bot = None if isinstance(self.bots[name], bytes) else self.bots[name]
        outcome = guest.made(seat.sit_down, bot, self.game.name, seed, seconds=SECONDS_PER_MOVE)
        if isinstance(outcome.result, list):
            self.functions[name] = [str(each) for each in outcome.result[-20:]]
        return outcome
