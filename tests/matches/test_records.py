import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablegames import IllegalMoveError, UnreadableError, hamsters, mole, scoring, smash
from tablegames.matches.match import Match, Seat
from tablegames.matches.records import open_record, read_record, write_record
from tests.games import SETUPS, random_game, start

# Every later release must open these files as they are. Add to them; never change them.
KEPT = Path(__file__).parent / "version_1"
KEPT_SCORES = {"hamsters": (104, 105, 88), "mole": (18, 18), "smash": (2, 3, 4)}
TEXT = (KEPT / "hamsters.json").read_text(encoding="utf-8")


def changed(game="hamsters", /, **parts):
    record = json.loads((KEPT / f"{game}.json").read_bytes())
    return json.dumps(record | parts).encode()


@pytest.mark.parametrize("game", KEPT_SCORES)
def test_a_game_saved_in_format_1_opens_whole(game):
    match = open_record(KEPT / f"{game}.json")
    assert match.state.is_over and match.state.scores() == KEPT_SCORES[game]
    assert match.seats[:2] == (Seat("<b>Åse</b>", "person", 3), Seat("Nøtta", "strong", 1))


def test_a_game_saved_in_format_2_opens_with_its_layouts():
    file = KEPT.with_name("version_2") / "hamsters.json"
    match = open_record(file)
    assert match.is_laying and list(map(str, match.own_melds[0])) == ["set 5 5", "run 3 4 ?=5"]
    assert write_record(match) == file.read_text(encoding="utf-8")


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_every_game_round_trips(setup):
    states, moves = random_game(start(setup, 1), 1)
    match = Match(states[0], [Seat(f"Ø {n}", look=n) for n in range(states[0].players)])
    for move in moves:
        match.play(move)
    again = read_record(write_record(match).encode())
    assert (again.states, again.moves, again.seats) == (states, moves, match.seats)


@pytest.mark.parametrize(
    "content",
    [
        *(TEXT.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")),
        TEXT.replace("\n", "\r\n").encode(),
        json.dumps(json.loads(TEXT), sort_keys=True).encode(),
        b"\n\n" + TEXT.encode() + b"\n\x1a",
    ],
    ids=range(8),
)
def test_a_file_saved_again_by_an_editor_opens(content):
    assert json.loads(write_record(read_record(content))) == json.loads(TEXT) | {"finished": True}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n", "not JSON"),
        (b'{"cells": []}', "not a game saved by tablegames"),
        (TEXT.replace('"game":', '"game"').encode(), "damaged.* line 4"),
        (b" " * 1_000_001, "too large"),
        (b"[" * 100_000, "nested"),
        (b'{"version": ' + b"9" * 5000 + b"}", "5000 digits"),
        (changed(version=3), "newer"),
        (changed(version=2, layouts={}), "'layouts' is missing, or is not a list"),
        (changed(version=2, layouts=[[]]), "not one for each player"),
        (changed(version=2, layouts=["set 1 1", [], []]), "Player 1's layout is not a list"),
        (changed(version=2, layouts=[[], ["run 1 3 4"], []]), "2's layout has 'run 1 3 4', which"),
        (changed(version=2, layouts=[["set 7 7", 7], [], []]), "has 7, which is no meld"),
        (changed(version=2, layouts=[["set 8" + " ?=8" * 9], [], []]), "plates that they lack"),
        (changed("mole", version=2, layouts=[["set 1 1"], []]), "plates that they lack"),
        (changed(game="os"), "no game called 'os'"),
        (changed(players=[]), "number of players"),
        (TEXT.replace('"name": "Nøtta"', '"name": null').encode(), "Player 2's 'name' is missing"),
        (changed(dealt={"table": None, "stack": ""}), "lists of texts"),
        (changed(dealt={"table": ["1 2 3"] * 3, "stack": None}), "In the stack"),
        (changed(options={}), "lack 'must_turn'"),
        (changed(moves=["right 1", "end"]), "Move 2, 'end', fails: <b>Åse</b> still has 1 push"),
        (changed(moves=["right 1", 7]), "Move 2, 7"),
        (changed(moves=["end"] * 20_001), "more than 20,000 moves"),
        (changed("smash", dealt={"hands": [["1", "2", "3"]] * 3}), "Deal 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_the_cause(content, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_record(content)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_off_anywhere_says_so(encoding):
    content = TEXT.rstrip().encode(encoding)
    for length in range(6, len(content) - 2, 3):
        with pytest.raises(UnreadableError, match="cut off"):
            read_record(content[:length])


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=6,
)


@pytest.mark.slow
@settings(max_examples=400)
@given(st.sampled_from(sorted(KEPT_SCORES)), st.data())
def test_fuzzed_records_open_or_are_refused(game, data):
    parent = record = json.loads(changed(game, moves=["pass"][: data.draw(st.integers(0, 1))]))
    while True:
        key = data.draw(
            st.sampled_from(list(parent if isinstance(parent, dict) else range(len(parent))))
        )
        if not (
            isinstance(parent[key], dict | list) and parent[key] and data.draw(st.integers(0, 3))
        ):
            break
        parent = parent[key]
    parent[key] = data.draw(JSON)
    with suppress(UnreadableError):
        match = read_record(json.dumps(record).encode())
        assert read_record(write_record(match).encode()).states == match.states


@given(st.integers(0, len(TEXT)), st.binary(max_size=6))
def test_fuzzed_bytes_open_or_are_refused(place, noise):
    with suppress(UnreadableError):
        assert read_record(TEXT.encode()[:place] + noise + TEXT.encode()[place + 1 :]).states


WORDS = "right up hop end give as pass joker star low e4 c3 - 0 1 7 12 99 ? x * . O R \n ² ٣ \ud800"
TYPED = st.lists(st.sampled_from([*WORDS.split(" "), " ", " "]) | st.characters()).map("".join)
READERS = {
    "hand": scoring.arrange,
    "table": lambda text: hamsters.new_game(table=text),
    "lawn": lambda text: mole.new_game(lawn=text),
    "cards": lambda text: smash.new_game(3, hands=[text, "2", "3"]),
    "hamster move": hamsters.new_game(seed=0).play,
    "mole move": mole.new_game().play,
    "stick": mole.new_game().play("c3").play,
    "smash move": smash.new_game(seed=0).play,
}


@pytest.mark.slow
@pytest.mark.parametrize("reader", READERS)
@settings(max_examples=200)
@given(text=TYPED)
def test_fuzzed_text_is_read_or_refused_in_words(reader, text):
    try:
        assert repr(READERS[reader](text))
    except (UnreadableError, IllegalMoveError) as error:
        assert 10 < len(str(error).encode()) < 1000
