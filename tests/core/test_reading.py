import numpy as np
import pytest

from tablegames import UnreadableError, hamsters, lessons, mole, smash


@pytest.mark.parametrize(
    "call",
    [
        lambda n: hamsters.new_game(n(2), seed=n(7)),
        lambda n: smash.new_game(n(3), seed=n(7), deals=n(2)),
        lambda n: smash.new_game(seed=1).view(n(1)),
        lambda n: mole.new_game().play(mole.Field(n(1), n(2))),
        lambda n: lessons.random_hand(n(6), seed=n(1)),
    ],
)
def test_a_numpy_number_is_a_whole_number_and_a_fraction_is_not(call):
    assert call(np.int64) == call(int) and repr(call(np.int64)) == repr(call(int))
    with pytest.raises(UnreadableError):
        call(lambda number: number + 0.5)
