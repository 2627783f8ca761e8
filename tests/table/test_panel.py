"""The panel beside the game, and how calm the table is."""

from dataclasses import replace
from random import Random

import pytest

from tablegames import hamsters, mole, smash
from tablegames.core.bots import finish
from tablegames.drawing.svg import to_svg
from tablegames.execution import call_now
from tests.browser.harness import wait_until
from tests.games import after
from tests.table.games import SHUT_IN

STARTS = {
    "hamsters": hamsters.new_game(2, seed=1, stack="1 2 3 4 5 6 7 8"),
    "mole": mole.new_game(lawn="..R..\n.W...\n..O..\nR...."),
    "smash": smash.new_game(3, seed=1, deals=2, hands=["3 3 joker low", "4 5 star", "7 7 9"]),
}
BUTTONS = ["Undo", "Continue", "Continue", "Show my cards", "Show my cards", "Back to the game"]


def act_at_random(me, rng):
    roll, targets, moves = rng.random(), me.board.targets, me.find("Every legal move").options
    if roll < 0.45 and moves:
        me.move(rng.choice(moves)[1])
    elif roll < 0.6 and targets:
        me.tap(rng.choice(targets).label)
    elif roll < 0.7:
        me.click("Menu")
        button = me.find(rng.choice(["Redo", "Replay"]))
        me.click("Menu" if button.disabled else button.description)
    elif (button := me.find(rng.choice(BUTTONS))) and not button.disabled:
        button.click()


@pytest.mark.slow
@pytest.mark.parametrize("game", STARTS)
def test_after_any_action_the_table_is_calm_and_shows_the_present_position(sit, game):
    me, rng = sit(STARTS[game]), Random(1)
    for _ in range(50):
        act_at_random(me, rng)
        phase, watched = me.table._live.phase, me.table._live.watched
        presenter, view, context = (
            phase.presenter,
            phase.view,
            replace(phase.context, shows_gains=True),
        )
        hinted = None if context.is_closing else finish(presenter.advised(view))
        breakdown = presenter.breakdown(view, replace(context, hinted=hinted), watched)
        panel = to_svg(breakdown.steps[-1].draw())
        gains = finish(presenter.gains(view)) if context.is_live else {}
        board = to_svg(presenter.scene(view, replace(context, gains=gains)))
        wait_until(lambda shown=(panel, board): (to_svg(me.panel), to_svg(me.board)) == shown)
        assert "went wrong" not in me.words
        assert len(me.controls) == len(set(me.controls)) <= 10, me.controls


def test_stepping_before_the_panel_has_loaded_does_nothing(sit):
    def sit_and_step():
        me = sit(STARTS["hamsters"])
        me.click("Step back", "Step by step")
        return me.words

    assert "went wrong" not in call_now(sit_and_step)


def test_the_panel_steps_from_the_start_to_the_end_and_back(sit):
    me = sit(hamsters.new_game(2, table="1 5 5\n4 5 6\n7 8 1").play("right 1").play("right 1"))
    me.wait_for("Total 10")
    me.click("Step by step")
    assert "Total 0" in me.words
    while me.find("Next step"):
        me.click("Next step")
    assert "Total 10" in me.words
    me.click(*["Step back"] * 5)
    assert "Total 0" in me.words


def test_the_panel_has_the_newest_stick_and_the_new_lawn(sit):
    me = sit(mole.new_game())
    me.move("c3", "a1-a2")
    me.wait_for_the_panel("a1-a2")
    me.choose_from_the_menu("New game")
    assert "R red flowers" in me.words
    me.find("Lawn").value = ".....\n..O..\n.....\n....."
    me.click("Start the game")
    wait_until(lambda: "a1-a2" not in me.panel.description)
    letters = {getattr(shape, "text", "") for shape in me.panel.shapes}
    assert "e" in letters and "f" not in letters


def test_the_menu_chooses_a_breakdown_and_the_choice_outlasts_the_game(sit):
    me = sit(after(mole.new_game(), *SHUT_IN, *SHUT_IN[:-1]))
    wait_until(lambda: me.panel.description)
    me.click("Menu")
    me.find("Show").index = 1
    me.move(SHUT_IN[-1])
    me.wait_for_the_panel("Smulen’s trail")
    assert me.state.is_over


def test_a_tap_on_a_player_shows_their_catch_and_a_bots_move_keeps_my_step(sit):
    turns = ["right 1", "right 1", "end", "right 3", "right 3", "end", "right 1", "right 1"]
    me = sit(after(hamsters.new_game(2, seed=1), *turns), seats=["person", "greedy"])
    me.wait_for_the_panel("Smulen’s catch")
    me.tap("Nøtta")
    me.wait_for_the_panel("Nøtta’s catch")

    def end_the_turn_and_step():
        me.click("End turn")
        me.table._coaching.close()
        me.click("Step by step")

    call_now(end_the_turn_and_step)
    me.wait_for("Smulen: ")
    me.wait_for(f"{len(me.state.view(0).catches[1])} plates to lay out")


def test_the_gains_and_the_breakdown_have_switches(sit):
    me = sit(hamsters.new_game(2, table="1 5 5\n4 5 5\n7 5 x").play("right 1"))
    plain = me.table._live.phase.presenter.scene(me.state.view(0), me.table._live.phase.context)
    wait_until(lambda: to_svg(me.board) != to_svg(plain))
    me.switch("Gains", False)
    me.switch("Breakdown", False)
    assert to_svg(me.board) == to_svg(plain) and not me.find("Step back")


def test_without_a_coach_no_breakdown_reaches_the_page_until_the_end(sit):
    me = sit(hamsters.new_game(2, table="1 2 x\n4 8 8\n7 3 x", stack="1"), coach=False)
    me.move("right 2", "right 2", "end", "right 3")
    me.table._coaching.close()
    assert list(me.table._coach(me.table._live.phase.context, keeps_place=False)) == [None]
    assert not me.panel.shapes and not me.find("Step back") and not me.find("Hint")
    me.move("right 3")
    me.click("Show the best layout")
    me.wait_for_the_panel("Nøtta’s catch")
    assert me.find("Step back")


def test_a_breakdown_of_one_step_has_no_buttons_to_step_with(sit):
    me = sit(STARTS["hamsters"])
    wait_until(lambda: not me.find("Step by step") and not me.find("Step back"))
    me.move("right 1")
    wait_until(lambda: me.find("Step by step") and me.find("Step back"))
