"""A hand being split into its best sets, one play at a time."""

from collections.abc import Container, Sequence
from functools import partial

from tablegames.core.words import capital, counted
from tablegames.drawing import palette
from tablegames.drawing.shapes import Pose, Rect, Scene, Sprite
from tablegames.drawing.trays import Tray, flow
from tablegames.scenes.breakdown import BAND, Breakdown, Reckoning, being_laid
from tablegames.scenes.heading import HEADING_HEIGHT, headed_paper
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.sizes import BREAKDOWN_HEIGHT, BREAKDOWN_WIDTH, paper
from tablegames.scenes.smash.art import CARD_BACK, card_art, card_sprites, halo
from tablegames.scenes.smash.selection import selection_in
from tablegames.smash.advice import need_words, playable_cards, saving_play
from tablegames.smash.cards import STAR, Cards, cards_in_words, play_in_words
from tablegames.smash.rules import View
from tablegames.smash.sets import best_split, keeps_lead


def hand_breakdown(view: View, context: SceneContext) -> Breakdown:
    """When following, the last step dims what cannot go, and marks a play that saves one."""
    if view.seat is None:
        return Breakdown([Reckoning("The best sets show when a hand does.", 0, _face_down)], "")
    plays, chosen = best_split(view.hand), selection_in(context.draft).cards(view)
    follows = bool(view.legal_moves()) and view.rank is not None and not context.is_closing
    playable = playable_cards(view) if follows else view.hand
    saving = saving_play(view) if follows and not chosen else None
    draw = partial(_picture, view, context, plays)
    opening = f"{counted(len(view.hand), 'card')} to split into sets."
    sentences = [opening, *map(_sentence, plays)] if plays else []
    steps = [Reckoning(text, n, partial(draw, n, view.hand)) for n, text in enumerate(sentences)]
    words = f"The hand needs {counted(len(plays), 'play')}." if plays else "No cards are left."
    if chosen:
        words = f"Without {cards_in_words(chosen)}, the hand {need_words(view.hand, chosen)}."
    elif saving:
        words += f" After {play_in_words(saving)} it needs {len(plays) - 1}."
    elif follows and STAR in playable:
        words += " Only a star makes that fewer now."
    elif follows:
        words += " No play makes that fewer now." if playable else " No card can go now."
    last = partial(draw, len(plays), playable, saving.cards if saving else ())
    return Breakdown([*steps, Reckoning(words, len(plays), last)], "Plays", subject=view.seat)


def _face_down() -> Scene:
    backs = [Sprite(CARD_BACK, Pose(180 + 40 * n, 180, 90)) for n in range(4)]
    return Scene(BREAKDOWN_WIDTH, BREAKDOWN_HEIGHT, [paper(), *backs], "Cards face down.")


def _sentence(play: Cards) -> str:
    cards = capital(cards_in_words(play))
    if keeps_lead(play):
        return f"{cards}: this clears the table, so you keep the lead."
    return f"{cards}: one play."


def _picture(
    view: View,
    context: SceneContext,
    plays: Sequence[Cards],
    laid: int,
    bright: Container[object],
    marked: Cards = (),
) -> Scene:
    """The first plays in their trays, and the rest in hand."""
    assert view.seat is not None
    captions = {True: "keeps lead", False: "one play"}
    trays = [Tray(card_sprites(play), captions[keeps_lead(play)]) for play in plays]
    bottom = BAND.y if laid < len(plays) else BAND.bottom
    placed = flow(trays, Rect(8, HEADING_HEIGHT + 2, BAND.width, bottom - HEADING_HEIGHT - 4))
    shapes = headed_paper(context, view.seat, "hand")
    to_mark = list(marked)
    for shape in being_laid(placed, laid, {card: card_art(card) for card in view.hand}):
        if isinstance(shape, Sprite) and shape.key not in bright:
            shape = shape._replace(pose=shape.pose._replace(alpha=0.4))
        shapes.append(shape)
        if isinstance(shape, Sprite) and shape.key in to_mark:
            to_mark.remove(str(shape.key))
            shapes.append(Sprite(halo(palette.GOLD), shape.pose))
    sets = "; ".join(" ".join(play) for play in plays[:laid]) or "none"
    words = f"{context.names[view.seat]}’s sets so far: {sets}."
    return Scene(BREAKDOWN_WIDTH, BREAKDOWN_HEIGHT, shapes, words)
