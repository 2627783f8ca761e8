from tablegames import hamsters, mole
from tablegames.matches.match import Match, Seat
from tablegames.matches.review import review
from tests.games import after, random_game

PUZZLE = after(mole.new_game(lawn="....R\n.W...\n..O..\nR...W"), "b2", "b2-c2", "a2", "a1-a2", "a3")


def findings(state, *played_by):
    match = Match(state, [Seat("a", who) for who in played_by])
    return [finding for finding in review(match, len(match.moves)) if finding]


def test_each_person_gets_their_three_costliest_and_a_bot_none():
    last = random_game(hamsters.new_game(3, seed=2), 2)[0][-1]
    found = findings(last, "person", "greedy", "person")
    assert [finding.seat for finding in found] == [0, 0, 0, 2, 2, 2]
    costs = [finding.lapse.cost for finding in found]
    assert costs[0] >= costs[1] >= costs[2] > 0 and costs[3] >= costs[4] >= costs[5] > 0


def test_the_move_of_the_hint_is_no_lapse_and_the_hint_names_the_sharper_stick():
    hint = mole.hint(PUZZLE.view(1))
    assert "a4-b4 would cut it to 13" in hint.reason

    def last_lapse(stick):
        return [
            f.lapse for f in findings(PUZZLE.play(stick), "greedy", "person") if f.position == 5
        ]

    assert not last_lapse(hint.move)
    assert [(str(lapse.better), lapse.cost) for lapse in last_lapse("a2-a3")] == [("a4-b4", 3)]
