import itertools

import numpy as np
import pytest

from tablegames import UnreadableError
from tablegames.scoring import score
from tablegames.scoring.reading import read_plates
from tests.cases import TYPED_HANDS


@pytest.mark.parametrize("case", TYPED_HANDS, ids=lambda case: ascii(case["typed"]))
def test_hands_as_people_type_them(case):
    if "means" in case:
        assert read_plates(case["typed"]) == case["means"].replace(" ", "")
    else:
        with pytest.raises(UnreadableError, match=case["names"]):
            read_plates(case["typed"])


@pytest.mark.parametrize(
    "hand", [[3, 4, "5", "Wild"], iter("345?"), (np.int64(3), 4, 5, "?"), "“3” “4” “5” “?”"]
)
def test_lists_and_pasted_lists(hand):
    assert read_plates(hand) == "345?"


@pytest.mark.parametrize(
    "hand", [None, 345, b"345", {3: 2}, [True], [3.0], [[3]], [10**5000], ["34"], [""], "349"],
    ids=range(11),
)  # fmt: skip
def test_anything_else_is_refused(hand):
    with pytest.raises(UnreadableError):
        score(hand)


@pytest.mark.parametrize(
    "hand", ["1" * 1001, "1 " * 1001, itertools.repeat(1), "1 " * 10**6], ids=range(4)
)
def test_too_many_plates(hand):
    with pytest.raises(UnreadableError, match="at most"):
        score(hand)


@pytest.mark.parametrize("packed", ["34556x", "45*", "3X?"])
def test_any_plates_may_be_written_without_spaces(packed):
    assert read_plates(packed) == packed.lower()
