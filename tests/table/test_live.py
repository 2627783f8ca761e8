"""The live game and its phases, without any widget."""

import pytest

from tablegames import IllegalMoveError, hamsters, mole, smash
from tablegames.execution import Outcome
from tablegames.matches.autosave import Autosave
from tablegames.matches.match import Match
from tablegames.scenes.wishes import Command, Make, Select, Watch
from tablegames.table.phases import (
    BotTurn,
    BotWaits,
    Curtain,
    NothingToReview,
    Offer,
    Replay,
    Result,
    Review,
    Reviewing,
    RoundEnd,
    Turn,
)
from tablegames.table.tablet import game_of_a_device
from tests.browser.harness import wait_until
from tests.games import after, random_game
from tests.table.games import SHUT_IN, begun, let_the_bots_move, live_game, scene_of, submit

pytestmark = pytest.mark.usefixtures("saves")
COSTLY = hamsters.new_game(2, table="1 2 x\n4 8 8\n7 3 x", stack="1")
COSTLY_MOVES = ("right 1", "right 1", "end", "right 3", "right 3")
CARDS = smash.new_game(3, hands=["3 low", "4 skip", "5 free"])


def reviewed(live):
    submit(live, Command.REVIEW)
    wait_until(lambda: not isinstance(live.phase, Reviewing))
    return live.phase


def test_a_game_goes_through_its_phases():
    live = live_game(mole.new_game(), ["person", "greedy"])
    assert isinstance(live.phase, Turn)
    assert isinstance(submit(live, "c3").phase, BotTurn)
    with pytest.raises(IllegalMoveError, match="Wait for Nøtta"):
        live.submit(Make("a1-a2"))
    answered = let_the_bots_move(live).match.state
    assert isinstance(live.phase, Turn) and len(live.phase.story().lines) == 2
    assert submit(live, Command.UNDO).match.state == mole.new_game()
    assert submit(live, Command.REDO).match.state == answered


def test_a_rounds_end_stays_until_continue_also_after_a_replay_and_after_redo():
    live = submit(live_game(mole.new_game()), *SHUT_IN)
    for detour in ([], [Command.REPLAY, 3, Command.BACK], [Command.UNDO, Command.REDO]):
        submit(live, *detour)
        assert isinstance(live.phase, RoundEnd) and "i1-i2" in scene_of(live).description
    submit(live, Command.CONTINUE)
    assert isinstance(live.phase, Turn) and not live.phase.view.sticks
    assert isinstance(submit(live, *SHUT_IN).phase, Result)


def test_the_last_turn_is_told_whole_after_continue():
    live = submit(live_game(COSTLY), *COSTLY_MOVES)
    told = live.phase.story().lines[-1]
    assert " and " in told and submit(live, Command.CONTINUE).phase.story().lines[-1] == told


def test_the_curtain_falls_between_people_on_request_after_undo_and_in_a_replay():
    live = live_game(CARDS)

    def hand_after(*wishes):
        return submit(live, *wishes).phase.view.hand

    assert isinstance(live.phase, Curtain) and not hand_after()
    assert hand_after(Command.SHOW_CARDS) == ("3", "low")
    assert not hand_after(Command.HIDE_CARDS)
    assert not hand_after(Command.SHOW_CARDS, "3")
    assert not hand_after(Command.SHOW_CARDS, Command.REPLAY)
    assert not hand_after(Command.BACK)
    assert not hand_after(Command.SHOW_CARDS, Command.UNDO)


def test_a_button_that_is_dead_behind_the_curtain_makes_no_move():
    live = submit(live_game(CARDS), Command.SHOW_CARDS, "3")
    for action in live.phase.buttons()[1:]:
        with pytest.raises(IllegalMoveError, match="cards first"):
            live.submit(action.wish)


def test_whoever_leads_again_keeps_their_cards_in_view():
    live = live_game(smash.new_game(3, hands=["3 star", "4", "5"]))
    assert submit(live, Command.SHOW_CARDS, "star").phase.view.hand == ("3",)


def test_one_persons_own_hand_stays_visible_in_a_replay():
    live = submit(live_game(CARDS, ["person", "greedy", "greedy"]), "3", Command.REPLAY, 0)
    assert live.phase.view.hand == ("3", "low") and not live.background.question


def test_a_bystander_is_not_handed_the_card_that_was_given():
    start = after(smash.new_game(3, hands=["5", "3 4", "6"], seed=0), "5", "pass", "6")
    live = submit(live_game(start, ["greedy", "greedy", "person"]), Command.CONTINUE)
    live.background.answer()
    assert live.match.moves[-1].cards and not live.phase.context.recent[-1].move.cards


@pytest.mark.parametrize("phase", [Curtain, BotTurn, RoundEnd, Result, Offer, Replay])
def test_only_a_persons_turn_takes_a_move_a_selection_or_hint(phase):
    ways_there = {
        Curtain: lambda: live_game(CARDS),
        BotTurn: lambda: live_game(mole.new_game(), ["greedy", "person"]),
        RoundEnd: lambda: live_game(after(mole.new_game(), *SHUT_IN)),
        Result: lambda: live_game(after(COSTLY, *COSTLY_MOVES)),
        Offer: lambda: submit(live_game(COSTLY), "right 1") and live_game(COSTLY),
        Replay: lambda: submit(live_game(COSTLY), "right 1", Command.REPLAY),
    }
    live = ways_there[phase]()
    before = live.phase
    assert type(before) is phase
    for wish in (Make((*before.state.legal_moves(), "end")[0]), Select(None), Command.HINT):
        with pytest.raises(IllegalMoveError):
            live.submit(wish)
    assert live.phase is before
    assert all(each.wish is Command.SHOW_CARDS for each in scene_of(live).targets if each.is_open)


def test_a_hint_is_ready_to_confirm_and_gives_way_to_my_own_choice():
    live = submit(live_game(CARDS, ["person", "greedy", "greedy"]), Command.HINT)
    wait_until(lambda: live.phase.hint)
    phase = live.phase
    assert phase.context.hinted == smash.hint(CARDS.view(0)).move
    assert CARDS.play(phase.buttons()[-1].wish.move) == CARDS.play(phase.context.hinted)
    assert submit(live, Select(None)).phase.context.hinted is None


def test_a_tap_on_a_player_does_not_disturb_a_bot():
    live = live_game(COSTLY, ["greedy", "person"])
    question = live.background.question
    assert submit(live, Watch(1)).watched == 1 and live.background.question is question
    assert submit(live, Watch(1)).watched is None


def test_a_bots_fault_stops_the_game_until_play_on():
    live = live_game(mole.new_game(), ["greedy", "person"])
    live.background.question[1](Outcome("a1"))
    assert isinstance(live.phase, BotWaits) and "a1" in live.phase.reason
    assert let_the_bots_move(submit(live, Command.PLAY_ON)).match.moves


def test_without_a_coach_nothing_advises_until_the_end_even_after_a_reload():
    live = submit(live_game(COSTLY, coach=False), COSTLY_MOVES[0])
    live = submit(live_game(COSTLY), Command.RESUME)
    for move in COSTLY_MOVES[1:]:
        assert not live.phase.context.coaches
        assert not {Command.HINT, Command.REVIEW} & live.phase.tools()
        submit(live, move)
    assert not live.phase.context.coaches
    submit(live, Command.SHOW_BEST)
    assert live.phase.context.coaches and isinstance(reviewed(live), Review)


def test_a_table_without_a_coach_gets_none_by_resuming_and_the_game_keeps_its_own():
    submit(live_game(COSTLY), "right 1")
    unaided = submit(live_game(COSTLY, coach=False), Command.RESUME, "right 1")
    assert not unaided.phase.context.coaches
    assert submit(live_game(COSTLY), Command.RESUME).phase.context.coaches


def test_opening_a_game_without_a_coach_takes_none_from_the_next():
    live = live_game(COSTLY)
    for has_coach in (False, True):
        live.open(Match(COSTLY, live.match.seats, has_coach))
        assert live.phase.context.coaches == has_coach


def test_review_shows_a_costly_turn_and_trying_again_leaves_the_saved_game(saves):
    live = submit(live_game(COSTLY), *COSTLY_MOVES, Command.CONTINUE)
    [file] = saves.iterdir()
    content, context = file.read_bytes(), reviewed(live).context
    assert (str(context.regretted), str(context.hinted)) == ("right 1", "right 2")
    assert submit(live, Command.TRY_AGAIN).match.state == COSTLY
    assert live.phase.context.hinted == context.hinted
    submit(live, "right 2")
    assert file.read_bytes() == content and len(list(saves.iterdir())) == 2


def test_a_review_can_be_left_while_it_works_and_may_find_nothing():
    live = submit(live_game(COSTLY), "right 2", "right 2")
    assert isinstance(reviewed(live), NothingToReview)
    live.hold()
    assert isinstance(submit(live, Command.REVIEW).phase, Reviewing)
    assert isinstance(submit(live, Command.BACK).phase, Turn)


def test_a_review_shows_no_hand_that_is_still_in_play_to_another_person():
    start = smash.new_game(3, hands=["3 3 5", "4 9", "6 7"]).play("3")
    assert reviewed(live_game(start)).leaves_out_a_deal
    alone = live_game(after(start, "4", "6"), ["person", "greedy", "greedy"])
    assert str(reviewed(alone).context.hinted) == "3 3"


def test_another_game_has_the_same_players_and_options():
    start = hamsters.new_game(2, stack="1", must_turn=True, table="1 2 3\n4 5 6\n7 8 1")
    live = live_game(random_game(start, 1)[0][-1], coach=False)
    seats, match = live.match.seats, submit(live, Command.SHOW_BEST, Command.ANOTHER_GAME).match
    assert match.state.must_turn and len(match.state.stack) == 36
    assert match.seats == seats and not match.has_coach


def kept(game):
    return [saved.match.state for saved in Autosave(game.GAME).kept()]


def test_undo_and_a_reload_leave_a_finished_game_whole():
    live = submit(live_game(COSTLY), *COSTLY_MOVES)
    finished = live.match.state
    submit(live, Command.UNDO)
    again = submit(live_game(COSTLY), Command.RESUME, Command.UNDO)
    assert kept(hamsters) == [again.match.state, finished]


def test_a_game_that_was_finished_while_it_was_on_offer_is_not_written_again():
    first = submit(live_game(COSTLY), *COSTLY_MOVES[:-1])
    second = live_game(COSTLY)
    finished = submit(first, COSTLY_MOVES[-1]).match.state
    assert submit(second, Command.RESUME).match.state == finished
    submit(second, Command.UNDO)
    assert finished in kept(hamsters)


def test_a_game_without_a_move_never_takes_the_place_of_the_offer():
    begun_game = submit(live_game(COSTLY), "right 1").match.state
    submit(live_game(COSTLY), Command.START_AFRESH, "right 2", Command.UNDO)
    assert submit(live_game(COSTLY), Command.RESUME).match.state == begun_game


def test_bots_wait_for_the_answer_to_the_offer_and_bots_alone_get_none():
    submit(live_game(mole.new_game()), "c3")
    assert not live_game(mole.new_game(), ["greedy", "person"]).background.question
    assert live_game(mole.new_game(), ["greedy", "greedy"]).background.question


def test_two_tables_that_are_both_in_use_keep_both_outcomes():
    first = submit(live_game(mole.new_game()), "c3")
    second = submit(live_game(mole.new_game()), Command.RESUME)
    submit(first, "a1-a2"), submit(second, "a2-a3")
    assert set(kept(mole)) == {first.match.state, second.match.state}


def test_the_bots_of_a_table_that_has_lost_its_game_stop(saves):
    old = submit(live_game(mole.new_game(), ["person", "greedy"]), "c3")
    submit(live_game(mole.new_game()), Command.RESUME)
    old.background.answer()
    assert isinstance(old.phase, BotWaits) and len(list(saves.iterdir())) == 1
    assert len(let_the_bots_move(submit(old, Command.PLAY_ON)).match.moves) == 2
    assert len(list(saves.iterdir())) == 2


def test_a_game_whose_file_is_deleted_says_so_and_is_saved_again(saves):
    live = submit(live_game(mole.new_game(), ["person", "greedy"]), "c3")
    live.autosave.path.unlink()
    live.background.answer()
    assert "file is gone" in live.phase.reason
    let_the_bots_move(submit(live, Command.PLAY_ON))
    assert list(kept(mole)) == [live.match.state]


def test_the_bots_play_on_when_the_folder_goes_away_for_good(saves):
    live = submit(live_game(mole.new_game(), ["person", "greedy"]), "c3")
    saves.rename(saves.with_name("elsewhere"))
    saves.write_text("a file in the way")
    live.background.answer()
    assert len(submit(live, Command.PLAY_ON).match.moves) == 1 and live.autosave.fault
    live.background.answer()
    assert len(live.match.moves) == 2


def tablet(device, link="link", game="hamsters"):
    return begun(game_of_a_device(game, link, device))


def test_a_tablet_gets_its_own_game_back_and_a_second_device_a_copy():
    first = submit(tablet("one"), "right 1")
    second = tablet("two")
    assert second.match.state == first.match.state and len(first.match.state.stack) == 36
    submit(second, "right 1")
    again = tablet("one", link="after a restart")
    assert again.match.state == first.match.state != second.match.state
    submit(again, Command.UNDO)
    assert tablet("one", link="after a restart").match.state == again.match.state
    assert tablet("two").match.state == second.match.state


@pytest.mark.parametrize("moves", [COSTLY_MOVES[:1], COSTLY_MOVES])
def test_a_tablet_comes_back_to_a_file_that_it_opened(moves):
    live = submit(tablet("one"), "right 1")
    live.open(Match(after(COSTLY, *moves), live.match.seats[:2]))
    assert tablet("one").match.state == after(COSTLY, *moves)


def test_a_tablets_reload_keeps_the_offer_and_a_new_game_once_it_is_chosen():
    submit(live_game(COSTLY), "right 1")
    assert isinstance(tablet("one").phase, Offer)
    live = tablet("one")
    live.start(Match(COSTLY, live.phase.saved.match.seats))
    assert tablet("one").match.state == COSTLY


def test_a_tablet_opens_against_the_greedy_gardener():
    assert tablet("one", game="mole").match.seats[1].played_by == "greedy"
