"""The panel beside the game, and the review."""

from dataclasses import replace
from random import Random

import pytest

from tablegames import hamsters, mole, smash
from tablegames.drawing.svg import to_svg
from tablegames.execution import call_now
from tests.games import after
from tests.table.test_table import SHUT_IN

STARTS = {
    "hamsters": hamsters.new_game(2, seed=1, stack="1 2 3 4 5 6 7 8"),
    "mole": mole.new_game(lawn="..R..\n.W...\n..O..\nR...."),
    "smash": smash.new_game(3, seed=1, deals=2, hands=["3 3 joker low", "4 5 star", "7 7 9"]),
}
BUTTONS = ["Undo", "Redo", "Continue", "Continue", "Show my cards", "Show my cards", "Replay"]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", STARTS)
def test_after_any_action_each_picture_is_that_of_the_present_position(sit, game, seed):
    me, rng = sit(STARTS[game]), Random(seed)
    for _ in range(45):
        roll, targets = rng.random(), me.board.targets
        moves, choice = me.find("Every legal move").options, me.find("Show")
        if roll < 0.45 and moves:
            me.move(rng.choice(moves)[1])
        elif roll < 0.55 and targets:
            me.tap(rng.choice(targets).label)
        elif roll < 0.62:
            choice.index = rng.randrange(len(choice.options))
        elif roll < 0.65:
            me.click("New game", "Start the game")
        elif button := me.find("End replay") or me.find(rng.choice(BUTTONS)):
            button.disabled or button.click()
        me.rest()
        controller = me.table._controller
        view, stage, presenter = controller.view(), controller.stage(True), controller.presenter
        expected = presenter.breakdowns(view, stage)[choice.value]().steps[-1].draw()
        assert to_svg(me.panel) == to_svg(expected)
        gains = dict(presenter.gains(view, stage)) if stage.is_live else {}
        assert to_svg(me.board) == to_svg(presenter.scene(view, replace(stage, gains=gains)))
        assert "went wrong" not in me.words


def test_the_panel_has_the_newest_stick_and_the_new_lawn(sit):
    me = sit(mole.new_game())
    me.move("c3", "a1-a2")
    for choice in me.find("Show").options[:2]:
        me.find("Show").value = choice
        assert "Sticks: a1-a2." in me.panel.description
    me.click("New game")
    assert "R red flowers" in me.words
    me.find("Lawn").value = ".....\n..O..\n.....\n....."
    me.click("Start the game")
    letters = {getattr(shape, "text", "") for shape in me.panel.shapes}
    assert "e" in letters and "f" not in letters


def test_show_keeps_its_choice_when_the_game_ends(sit):
    me = sit(after(mole.new_game(), *SHUT_IN, *SHUT_IN[:-1]))
    me.rest()
    me.tap("Smulen")
    me.move(SHUT_IN[-1])
    assert me.state.is_over and me.panel.description.startswith("Smulen’s trail")


def test_a_tap_on_a_player_shows_their_catch_and_a_bots_move_keeps_my_step(sit):
    start = after(
        hamsters.new_game(2, seed=1),
        "right 1",
        "right 1",
        "end",
        "right 3",
        "right 3",
        "end",
        "right 1",
        "right 1",
    )
    me = sit(start, seats=["person", "greedy"])
    assert me.panel.description.startswith("Smulen’s catch")
    me.tap("Nøtta")
    assert me.panel.description.startswith("Nøtta’s catch")

    end_turn, first = me.find("End turn"), me.find("First")

    def end_the_turn_and_step():
        end_turn.click()
        me.table._coach.stop()
        first.click()

    call_now(end_the_turn_and_step)
    me.wait_for("Smulen: ")
    me.rest()
    assert f"{len(me.state.view(0).catches[1])} plates to lay out" in me.words


def test_the_gains_have_a_switch(sit):
    me = sit(hamsters.new_game(2, table="1 2 5\n4 5 5\n7 5 x").play("right 1"))
    assert "5 +10" in me.panel.description and "down 1 +0" in me.board.description
    me.find("Gains").value = False
    assert "would add" not in me.panel.description and "Gains" not in me.board.description


def test_a_previewed_stick_says_what_it_takes_from_the_trail(sit):
    me = sit(after(mole.new_game(), "c4", "a3-a4", "c3", "a4-a5", "c2"))
    me.tap("a4-b4")
    me.rest()
    left = mole.best_trail(me.state.play("a4-b4").view(0)).points
    now = mole.best_trail(me.state.view(0)).points
    assert left < now and f"cuts the best trail from {now} to {left}" in me.words
    assert f"a4-b4 {left}" in me.board.description


def test_the_panel_marks_what_can_go_on_the_pile(sit):
    start = smash.new_game(3, hands=["5 5 12", "3 3 6 6 9 9 9", "4"]).play("5 5")
    me = sit(start, seats=["greedy", "person", "greedy"])
    assert me.panel.description.endswith("6 6 can go now: −1 play. 9 9 can go now: saves none.")
    me.tap("9")
    me.rest()
    assert "Without 9: the hand then still needs 3 plays." in me.words


def test_review_shows_a_costly_turn_and_trying_again_leaves_the_saved_game(sit, saves):
    start = hamsters.new_game(2, table="1 2 x\n4 8 8\n7 3 x", stack="1")
    me = sit(start)
    me.move("right 1", "right 1", "end", "right 3", "right 3")
    [file] = saves.iterdir()
    content = file.read_bytes()
    me.click("Continue", "Review the game")
    me.wait_for("Smulen’s review.")
    assert "for −3. Better, for +16: row 2 right drops an 8" in me.words
    assert {"played", "better"} <= {getattr(shape, "text", "") for shape in me.board.shapes}
    me.click("Try again from here")
    assert me.state == start
    me.move("right 2")
    assert file.read_bytes() == content and len(list(saves.iterdir())) == 2


def test_a_game_without_a_costly_decision_says_so(sit):
    me = sit(hamsters.new_game(2, table="1 2 x\n4 8 8\n7 3 x", stack="1"))
    me.move("right 2", "right 2")
    me.click("Review")
    me.wait_for("Review found no")
    assert not me.find("Try again from here")


def test_a_review_shows_no_hand_that_is_still_in_play_to_another_person(sit):
    start = smash.new_game(3, hands=["3 3 5", "4 9", "6 7"]).play("3")
    together, alone = (
        sit(start),
        sit(start.play("4").play("6"), seats=["person", "greedy", "greedy"]),
    )
    together.click("Review")
    together.wait_for("This deal is left out")
    alone.click("Review")
    alone.wait_for(
        "Played: 3, which left a hand that needs 2 plays. Better: 3 3, after which it needs 1 play."
    )


def test_a_stand_in_that_can_go_alone_is_marked(sit):
    start = smash.new_game(3, hands=["3 12", "1 1 joker", "4"]).play("3")
    me = sit(start, seats=["greedy", "person", "greedy"])
    assert me.panel.description.endswith("joker can go now: saves none.")
