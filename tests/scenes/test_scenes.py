from xml.etree import ElementTree

import pytest

from tablegames import hamsters, mole, smash
from tablegames.core.words import distinct_names
from tablegames.drawing import motion, palette
from tablegames.drawing.shapes import Scene, Sprite, Target
from tablegames.drawing.svg import to_svg
from tablegames.matches.games import GAMES
from tablegames.matches.match import LONGEST_SHOWN, read_name
from tablegames.scenes.plates.art import FOODS
from tablegames.scenes.plates.breakdown import Catch, catch_breakdown
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.presenters import PRESENTERS, picture_of
from tablegames.scenes.smash.art import _RANK_COLOURS, card_art
from tablegames.scenes.smash.selection import Selection
from tests.games import SETUPS, random_game, start
from tests.scenes.screens import Screen

ODD_NAMES = ["<b>Åse</b>", "W" * 200, '"&\x00\ud800', "Nøtta", "{0}", "a\nb"]


def screens(setup):
    """A game at every few moves, and at the end of each round."""
    states, moves = random_game(start(setup, 2), 2)
    names = distinct_names([read_name(name) for name in ODD_NAMES], LONGEST_SHOWN)
    for turn, state in enumerate(states[1:]):
        if turn % 23 == 0 or state.is_over or "give" in str(moves[turn : turn + 2]):
            screen = Screen(state, names=names)
            yield screen
            if screen.context.recent[-1].closing:
                yield Screen(state, names=names, is_closing=True)


# Whether a hamster must turn changes the moves, but not how they are drawn.
@pytest.mark.parametrize("setup", [s for s in SETUPS if not s[1].get("must_turn")], ids=str)
def test_scenes_are_sound_svg_and_all_targets_can_be_hit(setup):
    for screen in screens(setup):
        view, context, presenter = screen.view, screen.context, screen.presenter
        scene = presenter.scene(view, context)
        assert not ElementTree.fromstring(to_svg(scene)).findall(".//{*}b")
        assert screen.story() and (view.is_over or context.is_closing or screen.prompt)
        for target in scene.targets:
            assert scene.target_at(target.x, target.y) == target
            assert min(target.width, target.height) >= 44
        for watched in (None, *range(len(context.names))):
            breakdown = presenter.breakdown(view, context, watched)
            ElementTree.fromstring(to_svg(breakdown.steps[-1].draw()))


def test_only_legal_arrows_are_lit_and_each_names_its_plate():
    state = hamsters.new_game(2, table="1 2 3\n4 5 *\n7 8 x").play("right 2")
    scene = picture_of(state)._scene
    lit = [target.label for target in scene.targets if target.is_open]
    assert lit == ["right 2: a 5 falls", "down 1: a 7 falls", "up 1: a 1 falls"]


def test_pushed_plates_slide_from_the_cell_before():
    shapes = Screen(
        hamsters.new_game(2, seed=1).play(hamsters.Move("push", "right", 2))
    ).board.shapes
    sliding = [s for s in shapes if isinstance(s, Sprite) and len(s.route) == 1]
    for sprite, midway in zip(sliding, motion.frame(sliding, 0.5), strict=True):
        assert sprite.route[0].x < midway.pose.x < sprite.pose.x and midway.pose.y == sprite.pose.y
    assert len(sliding) == 4 + 2  # four plates, and the hamster with its spotlight


def test_a_breakdown_of_45_plates_stays_large_and_inside_its_picture():
    scene = Catch("12345678" * 4 + "1357??**xxxxx").scene(laid=99)
    plates = [shape.pose for shape in scene.shapes if isinstance(shape, Sprite)]
    assert len(plates) == 45
    assert all(p.size >= 26 and p.x < scene.width and p.y < scene.height for p in plates)


@pytest.mark.parametrize("game", ["hamsters", "mole", "smash"])
def test_the_rules_have_words_and_pictures(game):
    assert {
        type(part).__name__ for part in PRESENTERS[game].rules(GAMES[game].usual_game().view(None))
    } == {
        "str",
        "Scene",
    }


def luminance(colour):
    channels = [int(colour[place : place + 2], 16) / 255 for place in (1, 3, 5)]
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_text_colours_meet_wcag_aa_on_their_backgrounds():
    p = palette
    pale = [p.PAPER, p.SAND, p.WHITE, p.PALE_RED, p.PALE_GREEN, p.PALE_BLUE]
    pairs = [
        *((ink, back) for ink in (p.INK, p.SOFT_INK, p.RED, p.GREEN, p.BLUE) for back in pale),
        *((ink, back) for ink in (p.WHITE, p.MIST, p.GOLD) for back in (p.NIGHT, p.DUSK, p.PURPLE)),
        *((p.INK, back) for back in (p.GOLD, *(food.tint for food in FOODS.values()))),
        *((ink, p.WHITE) for ink in _RANK_COLOURS),
    ]
    for pair in pairs:
        dark, light = sorted(map(luminance, pair))
        assert (light + 0.05) / (dark + 0.05) >= 4.5, pair


def test_when_a_plate_rearranges_the_layout_the_others_move_from_their_old_melds():
    context = SceneContext("ab", range(2))
    before, after = (catch_breakdown(c, context, 0).steps[3].draw() for c in ("66778", "667785"))
    was = {s.pose: s.key for s in before.shapes if isinstance(s, Sprite) and s.key}
    plates = [s for s in motion.with_routes(before, after) if isinstance(s, Sprite) and s.key]
    origins = [(sprite.route or [sprite.pose])[0] for sprite in plates if sprite.key != "5"]
    assert sorted(origins) == sorted(was) and any(s.route for s in plates if s.key == "8")
    assert [was[origin] for origin in origins] == [s.key for s in plates if s.key != "5"]


def test_the_steps_end_on_the_tempting_layout_beside_the_best():
    last = catch_breakdown("3554", SceneContext("ab", range(2)), 0).steps[-1]
    texts = {getattr(shape, "text", "") for shape in last.draw().shapes}
    assert {
        "run +12",
        "set +10",
        "Keeping the old melds: 10",
        "a’s catch",
    } <= texts and "2 less" in last.text
    assert "set 5 5" in last.draw().description


def test_the_jokers_picker_covers_neither_the_pile_nor_what_must_be_laid():
    view = smash.new_game(3, hands=["3 4", "joker", "5"]).play("3").view(1)
    scene = PRESENTERS["smash"].scene(
        view, SceneContext("abc", range(3), draft=Selection(frozenset({0})))
    )
    ranks = [target for target in scene.targets if target.label.startswith("as ")]
    demand = next(s for s in scene.shapes if getattr(s, "text", "").startswith("1 card of rank 3"))
    card = next(s.pose for s in scene.shapes if isinstance(s, Sprite) and s.art is card_art("3"))
    assert len(ranks) == 10
    for rank in ranks:
        assert demand.baseline < rank.y - rank.height / 2
        assert abs(rank.x - card.x) >= (rank.width + card.size) / 2


def test_a_tap_that_just_misses_goes_to_the_nearest_target():
    one, other = Target(50, 50, 40, 40, "one", 1), Target(100, 50, 40, 40, "other", 2)
    scene = Scene(200, 200, (), targets=[one, other])
    taps = [(73, 50), (77, 50), (50, 85), (50, 95)]
    assert [scene.target_at(*tap) for tap in taps] == [one, other, one, None]


@pytest.mark.parametrize(("game", "smallest"), [(hamsters, 44), (mole, 41), (smash, 44)])
def test_the_usual_games_targets_are_about_a_finger_wide_on_a_phone(game, smallest):
    scene = Screen(game.new_game(), coaches=False).board
    sides = [min(target.width, target.height) for target in scene.targets if target.is_open]
    assert min(sides) * 390 / scene.width >= smallest
