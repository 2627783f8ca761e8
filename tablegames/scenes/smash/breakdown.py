"""A hand being split into its best sets, one play at a time."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from tablegames.core.words import capital, counted
from tablegames.drawing import palette
from tablegames.drawing.shapes import Pose, Rect, Scene, Shape, Sprite
from tablegames.drawing.trays import flow
from tablegames.scenes.breakdown import Breakdown, Reckoning
from tablegames.scenes.heading import HEADING_HEIGHT, headed_paper
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.sizes import BREAKDOWN_HEIGHT, BREAKDOWN_WIDTH, paper
from tablegames.scenes.smash.art import ASPECT, CARD_BACK, card_art, halo
from tablegames.scenes.smash.selection import selection_in
from tablegames.smash.advice import need_words, playable_cards, saving_play
from tablegames.smash.cards import STAR, Move, cards_in_words, in_order, play_in_words
from tablegames.smash.rules import View
from tablegames.smash.sets import Play, best_split

_TOTAL = "Plays"


class Playable(NamedTuple):
    """What can go on the pile now."""

    cards: frozenset[str]  # those of any legal play, as on the board
    saving: Move | None  # one after which the hand needs a play less, as in a review


def hand_breakdown(view: View, context: SceneContext) -> Breakdown:
    plays, offer = best_split(view.hand), None
    if view.legal_moves() and view.rank is not None and not context.is_closing:
        has_chosen = bool(selection_in(context.draft).places)
        offer = Playable(playable_cards(view), None if has_chosen else saving_play(view))
    draw = partial(_picture, view, context, plays)
    steps = [
        Reckoning(f"{counted(len(view.hand), 'card')} to split into sets.", 0, partial(draw, 0))
    ]
    for laid, play in enumerate(plays, start=1):
        steps.append(Reckoning(_sentence(play), laid, partial(draw, laid)))
    summary = _summary(view, context, len(plays), offer)
    steps.append(Reckoning(summary, len(plays), partial(draw, len(plays), offer)))
    return Breakdown(steps if plays else steps[-1:], total_name=_TOTAL, subject=view.seat)


def _summary(view: View, context: SceneContext, needed: int, offer: Playable | None) -> str:
    if chosen := selection_in(context.draft).cards(view):
        return f"Without {cards_in_words(chosen)}, the hand {need_words(view.hand, chosen)}."
    if not needed:
        return "No cards are left."
    words = f"The hand needs {counted(needed, 'play')}."
    if offer is None:
        return words
    if offer.saving:
        return f"{words} After {play_in_words(offer.saving)} it needs {needed - 1}."
    if STAR in offer.cards:
        return f"{words} Only a star makes that fewer now."
    return f"{words} {'No play makes that fewer' if offer.cards else 'No card can go'} now."


def hidden_breakdown() -> Breakdown:
    def picture() -> Scene:
        backs = [Sprite(CARD_BACK, Pose(180 + 40 * n, 180, 90)) for n in range(4)]
        return Scene(BREAKDOWN_WIDTH, BREAKDOWN_HEIGHT, [paper(), *backs], "Cards face down.")

    return Breakdown([Reckoning("The best sets show when a hand does.", 0, picture)], total_name="")


def _sentence(play: Play) -> str:
    cards = capital(cards_in_words(play.cards))
    if play.keeps_lead:
        return f"{cards}: this clears the table, so you keep the lead."
    return f"{cards}: one play."


def _picture(
    view: View,
    context: SceneContext,
    plays: Sequence[Play],
    laid: int,
    offer: Playable | None = None,
) -> Scene:
    """The first plays in their trays, and the rest in hand. At the end, what can go now."""
    assert view.seat is not None
    pitch = min(34, (BREAKDOWN_WIDTH - 24) / max(len(view.hand), 1))
    waiting = in_order(card for play in plays[laid:] for card in play.cards)
    bottom = BREAKDOWN_HEIGHT - 64
    area = Rect(8, HEADING_HEIGHT + 2, BREAKDOWN_WIDTH - 16, bottom - HEADING_HEIGHT - 2)
    trays = flow([len(play.cards) for play in plays], area, 56, ASPECT)
    shapes = headed_paper(context, view.seat, "hand")
    if waiting:
        shapes.append(Rect(8, bottom + 4, BREAKDOWN_WIDTH - 16, 54, palette.SAND, radius=10))
    cards: list[Shape] = []
    to_mark = list(offer.saving.cards) if offer and offer.saving else []
    for place, (play, tray) in enumerate(zip(plays[:laid], trays, strict=False)):
        is_new = place == laid - 1 and bool(waiting)
        shapes += tray.shapes("keeps lead" if play.keeps_lead else "", palette.SAND, is_new)
        for card, pose in zip(play.cards, tray.poses, strict=True):
            if card in to_mark:
                to_mark.remove(card)
                shapes.append(Sprite(halo(palette.GOLD), pose._replace(size=pose.size + 7)))
            is_dim = offer is not None and card not in offer.cards
            cards.append(Sprite(card_art(card), pose._replace(alpha=0.4 if is_dim else 1), card))
    for place, card in enumerate(waiting):
        x = BREAKDOWN_WIDTH / 2 + (place - (len(waiting) - 1) / 2) * pitch
        cards.append(Sprite(card_art(card), Pose(x, bottom + 31, pitch), card))
    sets = "; ".join(" ".join(play.cards) for play in plays[:laid]) or "none"
    words = f"{context.names[view.seat]}’s sets so far: {sets}."
    return Scene(BREAKDOWN_WIDTH, BREAKDOWN_HEIGHT, shapes + cards, words)
