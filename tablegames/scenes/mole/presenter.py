"""Mole and Gardener at the table: its form, buttons, words and breakdowns."""

from collections.abc import Hashable, Mapping, Sequence

from tablegames.core.bots import Work
from tablegames.core.state import Played
from tablegames.core.words import listed, spelt
from tablegames.drawing.shapes import Scene
from tablegames.drawing.trays import gallery
from tablegames.mole.advice import Outlook, a_best_way, closed_by, outlooks
from tablegames.mole.moves import Field, Move, Stick
from tablegames.mole.rules import View
from tablegames.mole.traps import STICKS_AHEAD
from tablegames.scenes.breakdown import Breakdown
from tablegames.scenes.mole import art
from tablegames.scenes.mole.breakdown import trail_dug, trail_open
from tablegames.scenes.mole.play_area import lawn_scene
from tablegames.scenes.presenter import Presenter, SceneContext
from tablegames.scenes.wishes import Action, Make


class MolePresenter(Presenter[View]):
    def scene(self, view: View, context: SceneContext) -> Scene:
        return lawn_scene(view, context)

    def actions(self, view: View, context: SceneContext) -> Sequence[Action]:
        if view.to_move == view.mole:
            return []
        return [Action("Lay the stick", Make(context.draft), is_enabled=context.draft is not None)]

    def prompt(self, view: View, context: SceneContext) -> str:
        if isinstance(context.draft, Stick):
            closed = closed_by(view, context.draft)
            return f"{context.draft} would close {listed(closed) or 'no way'}."
        if view.to_move != view.mole:
            return "tap near an edge to try a stick."
        if not view.trail:
            return "you are the mole. Tap a ring to start."
        on_centre = view.position.lawn.field_numbers[view.trail[-1]] == view.position.lawn.centre
        return "tap a ring to dig or tunnel there." if on_centre else "tap a ring to dig there."

    def gains(self, view: View) -> Work[Mapping[Field, Outlook]]:
        return (yield from outlooks(view)) if view.to_move == view.mole else {}

    def advised(self, view: View) -> Work[object]:
        return (yield from a_best_way(view)) if view.to_move == view.mole and view.ways() else None

    def narrate(self, turn: Sequence[Played], context: SceneContext) -> str:
        name = context.names[turn[0].before.to_move]
        return f"{name} {', then '.join(map(_deed, turn))}."

    def draft_of(self, view: View, move: Move) -> Hashable:
        return move if isinstance(move, Stick) else None

    def breakdown(self, view: View, context: SceneContext, watched: int | None) -> Breakdown:
        return trail_open(view, context) if watched is None else trail_dug(view, context, watched)

    def rules(self, view: View) -> Sequence[str | Scene]:
        diagonals = "and the diagonal moves past either of its ends"
        if view.diagonal == "one_side":
            diagonals = "and a diagonal move is barred when sticks close both ways round the corner"
        return [
            "Each player is the mole for one round, and the higher score wins. The mole starts "
            "on any field but a corner or the centre. Then the gardener lays a stick on any free "
            "edge, the mole moves to one of its eight neighbours that it has not visited, and so "
            "on in turn.",
            f"A stick bars the straight move across it, {diagonals}. From the centre the mole may "
            "tunnel to any unvisited field without flowers.",
            gallery(
                [
                    ("the mole", art.MOLE),
                    ("a stick", art.stick(False)),
                    ("the centre", art.CENTRE),
                    ("a way open", art.ring()),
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
            f"The coach marks a way with ! if {spelt(STICKS_AHEAD)} sticks or fewer are sure to "
            "shut the mole in there. Of the safest ways, the gold ones leave the best trail. A "
            "ring’s number is the score that the mole could reach if no more sticks were laid.",
        ]


def _deed(played: Played) -> str:
    kind, ending = played.effects
    if kind == "stick":
        return (
            f"shut the mole in with {played.move}" if ending else f"laid a stick on {played.move}"
        )
    verb = {"start": "started on", "dig": "dug to", "tunnel": "tunnelled to"}[kind]
    how_it_ended = {"shut in": " and is shut in", "last marker": " with the last marker", None: ""}
    return f"{verb} {played.move}{how_it_ended[ending]}"
