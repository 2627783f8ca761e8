"""The arrows, badges, panel and story of Hamster Table, against a plain search."""

import re
from collections import Counter

from tablegames import hamsters
from tablegames.core.words import signed
from tablegames.hamsters.moves import END, HOP, SPEND
from tablegames.scenes.wishes import Make
from tests.games import random_game
from tests.scenes.screens import Screen, texts
from tests.scoring.brute_force import brute_force

STATES, MOVES = random_game(hamsters.new_game(6, seed=5, short=True), 5)


def gain(catch, plate):
    return brute_force(catch + plate)[0] - brute_force(catch)[0]


def signed_figures(scene):
    return [text for text in texts(scene) if re.fullmatch(r"[+−]\d+", text)]


def test_each_legal_push_is_lit_and_has_a_badge_only_if_it_changes_the_score():
    for state in STATES[:-1]:
        screen, moves = Screen(state), state.legal_moves()
        catch = "".join(screen.view.catches[state.to_move])
        pushes = [move for move in moves if move.kind == "push"]
        gains = {move: gain(catch, screen.view.falls(move) or "") for move in pushes}
        assert [t.wish for t in screen.board.targets if t.is_open] == list(map(Make, pushes))
        assert screen.gains == {move: gain for move, gain in gains.items() if gain}
        assert not signed_figures(Screen(state, coaches=False).board)
        badges = signed_figures(screen.board)[sum(score < 0 for score in state.scores()) :]
        assert badges == [signed(gain, plus=True) for gain in gains.values() if gain]
        for move, word in ((HOP, "hop"), (SPEND, "spend"), (END, "end the")):
            assert (word in screen.prompt) == (move in moves)


def test_the_panel_ends_on_the_score_and_shows_only_plates_that_would_add():
    for state in STATES[:-1:2]:
        screen = Screen(state)
        catch, panel = "".join(screen.view.catches[state.to_move]), screen.steps[-1].draw()
        gains = [gain(catch, plate) for plate in "12345678?"]
        assert screen.steps[-1].total == brute_force(catch)[0]
        assert signed_figures(panel) == [f"+{each}" for each in gains if each]
        assert ("would add" in texts(panel)) == any(gains)
        said = re.findall(r"latest: [^.]*?, ([+−]\d+)", panel.description)
        latest = gain(catch[:-1], catch[-1:])
        assert said == ([signed(latest, plus=True)] if latest else [])


def test_the_story_has_the_plates_of_each_turn():
    counts = {"a": 1, "an": 1, "two": 2, "three": 3}
    plates = {"wild": "?", "star": "*", "broken": "x"}
    ends = [number + 1 for number, move in enumerate(MOVES) if move == END]
    for start, end in zip([0, *ends], ends, strict=False):
        story = Screen(STATES[end]).story(end - start)
        named = re.findall(r"\b(an?|two|three) (\d|wild|star|broken)", story.partition(" won ")[2])
        won = [STATES[number].view(0).falls(MOVES[number]) for number in range(start, end)]
        assert {plates.get(p, p): counts[n] for n, p in named} == Counter(filter(None, won))
        assert ("spent" in story) == (SPEND in MOVES[start:end]) and len(story) <= 90


def test_no_plate_is_said_to_help_once_the_game_is_over():
    states, _ = random_game(hamsters.new_game(2, seed=1, short=True), 1)
    before, at_the_end = (Screen(state).steps[-1].draw().description for state in states[-2:])
    assert "would add" in before and "would add" not in at_the_end
