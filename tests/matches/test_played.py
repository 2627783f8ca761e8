"""What the rules report of each move, against the views before and after it."""

from collections import Counter

import pytest

from tablegames import hamsters, mole, smash
from tests.games import after, random_game


def seen_by(seat, before, move, then):
    return before.report(move, then, seat)


def moves_of(start, seed, seat=0):
    states, moves = random_game(start, seed)
    return [seen_by(seat, *each) for each in zip(states, moves, states[1:], strict=False)]


@pytest.mark.parametrize("seed", range(3))
def test_hamster_table(seed):
    for before, move, then, effects, closing in moves_of(hamsters.new_game(6, seed=seed), seed):
        old, new = (sum(view.table, ()) for view in (before, then))
        changed = {cell for cell in range(36) if old[cell] != new[cell]}
        assert (
            effects.won == before.falls(move) == (old[effects.slid[-1]] if effects.slid else None)
        )
        assert (
            changed <= set(effects.slid) if move.kind == "push" else changed == set(effects.filled)
        )
        assert closing == (then if then.is_over else None)


@pytest.mark.parametrize("diagonal", ["all_clear", "one_side"])
def test_mole_and_gardener(diagonal):
    kinds = set()
    for seed in range(12):
        for before, move, then, effects, closing in moves_of(
            mole.new_game(diagonal=diagonal), seed
        ):
            kinds.update(effects)
            is_stick = isinstance(move, mole.Stick)
            is_full = not is_stick and len(before.trail) == 21
            is_shut_in = not is_full and not before.ways(move)
            assert (effects.kind == "stick") == is_stick
            assert (effects.kind == "start") == (not before.trail)
            assert effects.kind != "tunnel" or str(before.trail[-1]) == "e4"
            assert effects.ending == (
                "last marker" if is_full else "shut in" if is_shut_in else None
            )
            assert bool(closing) == (then.mole != before.mole)
            if closing:
                assert (closing.trail, closing.sticks) == (
                    then.first_round.trail,
                    then.first_round.sticks,
                )
                assert (closing.mole, closing.scores) == (0, then.scores)
    assert kinds == {"start", "dig", "tunnel", "stick", "shut in", "last marker", None}


@pytest.mark.parametrize("tactics", [True, False])
def test_smash_dice(tactics):
    seen = Counter()
    for seed in range(8):
        start = smash.new_game(3 + seed % 4, seed=seed, tactics=tactics)
        for before, move, then, effects, closing in moves_of(start, seed):
            seen.update([effects.cleared_by, effects.skipped is not None and "skip"])
            seat, players = before.to_move, len(before.scores)
            if len(then.places) > len(before.places):
                assert effects.order == then.places[-1] == closing.out
                assert closing.played == (*before.played, (seat, move))
                assert closing.scores == then.scores and closing.hand_sizes[seat] == 0
                continue
            assert not closing and not effects.order
            if move.kind == "give":
                continue
            in_a_row = len(move.cards) + (before.streak if move.rank == before.rank else 0)
            why = "star" if "star" in move.cards else "four" if in_a_row >= 4 else "no reply"
            assert effects.cleared_by == (why if then.rank is None else None)
            assert effects.is_reversed == (before.direction != then.direction)
            assert effects.place == (then.out.index(seat) if seat in then.out else None)
            others = [(seat + step * then.direction) % players for step in range(1, players)]
            waiting = [s for s in others if before.hand_sizes[s] and s not in before.passed]
            skips = tactics and "skip" in move.cards and in_a_row < 4
            assert effects.skipped == (waiting[0] if skips and waiting else None)
    assert seen["star"] and seen["four"] and seen["no reply"] and bool(seen["skip"]) == tactics


def test_only_the_two_who_take_part_see_the_card_that_is_given():
    before = after(smash.new_game(3, hands=["3", "5", "4 9"], seed=1), "3", "5")
    gift = before.legal_moves()[0]
    cards = [seen_by(seat, before, gift, before.play(gift)).move.cards for seat in (0, 1, 2, None)]
    assert cards == [gift.cards, (), gift.cards, ()]
