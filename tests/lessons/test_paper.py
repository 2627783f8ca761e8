import re
from base64 import b64decode
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest

from tablegames import UnreadableError, scoring
from tablegames.lessons import worksheet
from tablegames.scoring.greedy import best_under, points

HAND = re.compile(r"^(?:start )?([1-8][1-8? ]+)$", re.MULTILINE)


@pytest.mark.parametrize("seed", range(20))
def test_the_key_answers_the_sheet_of_the_same_seed(seed):
    sheet, key = repr(worksheet(seed=seed)), repr(worksheet(seed=seed, key=True))
    hands = re.findall(HAND, sheet)
    assert hands == re.findall(HAND, key) and "Score _" in sheet
    assert not re.search(r"(Score|total) \d", sheet)
    *to_lay, row, catch = (hand.split() for hand in hands)
    *scores, greedy, best = map(int, re.findall(r"Score (\d+)", key))
    assert [*scores, best] == [scoring.score(hand) for hand in to_lay] and greedy < best
    apart = (
        sum(int(row[place]) for place in places)
        for size in range(5)
        for places in combinations(range(len(row)), size)
        if all(right - left > 1 for left, right in pairwise(places))
    )
    one_run = points(best_under(tuple(map(int, catch)), runs_overlap=False))
    assert list(map(int, re.findall(r"Best total (\d+)", key))) == [max(apart), one_run]


def test_a_sheet_without_a_seed_prints_the_one_that_makes_it():
    sheet = repr(worksheet())
    assert repr(worksheet(seed=int(sheet.split()[1]))) == sheet


def test_the_saved_page_is_black_and_white_and_a_seed_stays_text():
    shown = worksheet(seed='"><b>\0', key=True)._repr_html_()
    page = b64decode(re.search(r'base64,([^"]+)', shown)[1]).decode()
    assert 'download="worksheet-key.html"' in shown and '"><b>' not in shown + page
    assert set(re.findall(r" (#\w+);", page)) == {"#000", "#fff", "#ddd"}
    ElementTree.fromstring(re.search("<div.*</div>", page, re.DOTALL)[0])


@pytest.mark.parametrize("options", [{"seed": 1.5}, {"key": "no"}])
def test_bad_options_are_refused(options):
    with pytest.raises(UnreadableError, match=next(iter(options))):
        worksheet(**options)
