"""Any wishes in any order, with reloads and a second table among them."""

import os
import tempfile
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tablegames import IllegalMoveError, hamsters, mole, smash
from tablegames.matches.autosave import Autosave
from tablegames.matches.match import Match
from tablegames.matches.records import open_record
from tablegames.scenes.wishes import Command, Make
from tablegames.table.phases import Offer, Turn
from tablegames.table.tablet import game_of_a_device
from tests.games import random_game
from tests.table.games import begun, live_game, scene_of, submit

# Games of a few moves, so that many of them are finished.
STARTS = {
    "hamsters": (
        hamsters.new_game(2, table="1 2 x\n4 8 8\n7 3 x", stack="1"),
        ["person", "random"],
    ),
    "mole": (mole.new_game(lawn="O.R\n...\nW.."), ["person", "greedy"]),
    "smash": (
        smash.new_game(3, deals=1, hands=["3 star", "4", "5 5"]),
        ["person", "person", "greedy"],
    ),
}
PICK = st.integers(0, 999)


class Sitting(RuleBasedStateMachine):
    def __init__(self, name, is_a_tablet, folder):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp(dir=folder))
        self.environment = patch.dict(os.environ, TABLEGAMES_SAVES=str(self.folder))
        self.environment.start()
        self.name, self.is_a_tablet, (self.start, self.seats) = name, is_a_tablet, STARTS[name]
        self.finished_files, self.finished_games, self.is_saved = {}, set(), True
        self.live = self.load("link")
        self.seated = live_game(self.start, self.seats).match.seats
        self.new_game()

    def load(self, link):
        if self.is_a_tablet:
            return begun(game_of_a_device(self.name, link, "device"))
        return live_game(self.start, self.seats)

    def wish(self, wish, opens=False):
        """A wish that is refused changes nothing."""
        before, files = self.live.phase, self.files()
        try:
            self.live.open(wish) if opens else submit(self.live, wish)
        except IllegalMoveError:
            assert self.live.phase is before and self.files() == files
        if self.files() != files:
            self.is_saved = True
        elif opens or isinstance(before, Offer):
            self.is_saved = False  # a notebook only shows it, until someone plays on

    def files(self):
        return {path: path.read_bytes() for path in self.folder.glob("*.json")}

    @rule()
    def new_game(self):
        self.live.start(Match(self.start, self.seated))
        self.is_saved = True

    @rule(pick=PICK, moves=st.integers(1, 12))
    def play_on(self, pick, moves):
        for _ in range(moves):
            phase = self.live.phase
            if self.live.background.question:
                self.live.background.answer()
            elif isinstance(phase, Turn):
                legal = phase.view.legal_moves()
                self.wish(Make(legal[pick % len(legal)]))
            elif not phase.state.is_over:
                self.wish(next(each for each in reversed(phase.buttons()) if each.is_enabled).wish)

    @rule(command=st.sampled_from(sorted(set(Command) - {Command.HINT, Command.REVIEW}, key=str)))
    def press(self, command):
        self.wish(command)

    @rule()
    def undo(self):
        self.wish(Command.UNDO)

    @rule(pick=PICK)
    def tap_anywhere(self, pick):
        if targets := scene_of(self.live).targets:
            self.wish(targets[pick % len(targets)].wish)

    @rule(pick=PICK)
    def open_from_the_list(self, pick):
        kept = list(Autosave(self.live.match.game).kept())
        self.wish(kept[pick % len(kept)], opens=True)

    @rule(pick=PICK)
    def open_a_file(self, pick):
        states, _ = random_game(self.start, pick)
        self.wish(Match(states[-1 - pick % 2], self.seated), opens=True)

    @precondition(lambda self: not isinstance(self.live.phase, Offer))
    @rule(link=st.sampled_from(["link", "restarted"]), strays=st.booleans())
    def reload(self, link, strays):
        shown = self.live.match
        self.live.close()
        self.live = self.load(link)
        if not self.is_a_tablet:
            if not (self.is_saved and shown.moves and not shown.state.is_over):
                self.is_saved = False
                return
            if strays:
                self.wish(Make(self.start.legal_moves()[0]))
            self.wish(Command.RESUME)
        assert self.live.match.states == shown.states

    @invariant()
    def a_finished_games_file_is_never_written_again(self):
        files = self.files()
        assert self.finished_files.items() <= files.items()
        for path in files.keys() - self.finished_files.keys():
            if b'"finished": true' in files[path]:
                self.finished_files[path] = files[path]
                self.finished_games.add(tuple(open_record(path).states))

    @invariant()
    def a_game_that_was_played_to_its_end_is_in_a_file(self):
        match = self.live.match
        if match.state.is_over and self.is_saved:
            self.a_finished_games_file_is_never_written_again()
            assert tuple(match.states) in self.finished_games

    def teardown(self):
        self.live.close()
        self.environment.stop()


@pytest.mark.parametrize("is_a_tablet", [False, True])
@pytest.mark.parametrize("name", STARTS)
def test_no_game_is_lost(name, is_a_tablet, tmp_path):
    run_state_machine_as_test(
        lambda: Sitting(name, is_a_tablet, tmp_path),
        settings=settings(max_examples=20, stateful_step_count=25),
    )
