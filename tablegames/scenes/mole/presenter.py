"""Mole and Gardener at the table: its form, buttons, words and breakdowns."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial

from tablegames.core.chance import Seed
from tablegames.core.game import Settings
from tablegames.core.words import counted, listed
from tablegames.drawing.shapes import Scene
from tablegames.drawing.trays import gallery
from tablegames.mole.lawn import MARKERS
from tablegames.mole.moves import Move, Stick
from tablegames.mole.rules import Round, State, View, lawn_in, new_game
from tablegames.scenes.breakdown import Breakdown
from tablegames.scenes.mole import art
from tablegames.scenes.mole.breakdown import is_tunnel, trail_dug, trail_open
from tablegames.scenes.mole.play_area import field_label, lawn_scene
from tablegames.scenes.presenter import Action, Option, Presenter, Stage

_DIAGONALS = {"any stick at the corner": "all_clear", "sticks on both ways round": "one_side"}


class MolePresenter(Presenter[View]):
    has_chance = False
    options = (
        Option("diagonal", "A diagonal is barred by", _DIAGONALS),
        Option("lawn", "Lawn"),
    )

    def start(self, players: int, seed: Seed, options: Settings) -> State:
        return new_game(diagonal=options["diagonal"], lawn=options["lawn"].strip() or None)

    def scene(self, view: View, stage: Stage) -> Scene:
        return lawn_scene(view, stage)

    def actions(self, view: View, stage: Stage) -> Sequence[Action]:
        if view.to_move == view.mole:
            return []
        return [Action("Lay the stick", stage.draft, is_enabled=stage.draft is not None)]

    def prompt(self, view: View, stage: Stage) -> str:
        if isinstance(stage.draft, Stick):
            closed = [way for way in view.ways() if way not in view.ways(stage.draft)]
            return f"{stage.draft} would close {listed(closed) or 'no way'}."
        if view.to_move != view.mole:
            return "tap near an edge to try a stick there."
        if not view.trail:
            return "you are the mole. Tap a ringed field to start."
        on_centre = lawn_in(view).field_numbers[view.trail[-1]] == lawn_in(view).centre
        return "from the centre you may tunnel." if on_centre else "tap a ringed field."

    def narrate(self, before: View, move: Move, after: View, names: Sequence[str]) -> str:
        name = names[before.to_move]
        if isinstance(move, Stick):
            did = f"laid a stick on {move}"
        elif not before.trail:
            did = f"started on {move}"
        else:
            did = f"{'tunnelled' if is_tunnel(before.trail[-1], move) else 'dug'} to {move}"
        if after.mole == before.mole and not after.is_over:
            return f"{name} {did}."
        is_full = len(before.trail) + (not isinstance(move, Stick)) == MARKERS
        why = "the last marker is down" if is_full else "the mole is shut in"
        points = counted(after.scores[before.mole], "point")
        return f"{name} {did}: {why}, with {points}.{'' if after.is_over else ' Now you swap.'}"

    def draft_of(self, view: View, move: Move) -> Hashable:
        return move if isinstance(move, Stick) else None

    def move_label(self, view: View, move: Move) -> str:
        return str(move) if isinstance(move, Stick) else field_label(view, move)

    def breakdowns(self, view: View, stage: Stage) -> Mapping[str, Callable[[], Breakdown]]:
        now = partial(
            trail_dug, lawn_in(view), Round(view.trail, view.sticks), stage.names[view.mole]
        )
        offered: dict[str, Callable[[], Breakdown]] = {"The trail so far": now}
        if not view.is_over:
            offered["The best trail still open"] = partial(trail_open, view)
        if view.first_round:
            first = partial(trail_dug, lawn_in(view), view.first_round, stage.names[0])
            offered["The trail of round 1"] = first
            if not view.trail:  # the lawn has just been cleared, so show how that round ended
                offered["The trail so far"] = first
        return offered

    def rules(self) -> Sequence[str | Scene]:
        return [
            "Each player is the mole for one round, and the higher score wins. The mole starts "
            "on any field but a corner or the centre. Then the gardener lays a stick on any free "
            "edge, the mole moves to one of its eight neighbours that it has not visited, and so "
            "on in turn.",
            "A stick bars the straight move across it, and the diagonal moves past either of its "
            "ends. From the centre the mole may tunnel to any unvisited field without flowers.",
            gallery(
                [
                    ("the mole", art.MOLE),
                    ("a stick", art.stick(False)),
                    ("the centre", art.CENTRE),
                    ("a way open", art.way_mark(False)),
                    ("light: 0", art.molehill(False, 10)),
                    ("dark: 1", art.molehill(True, 11)),
                    ("white: 1", art.flowers(1)),
                    ("red: 2", art.flowers(2)),
                ],
                per_row=4,
            ),
            "Each field visited takes a marker: ten light ones, then twelve dark. A dark marker "
            "scores 1, white flowers 1 and red flowers 2. The round ends when the mole has no "
            "move, or the last marker is down.",
        ]
