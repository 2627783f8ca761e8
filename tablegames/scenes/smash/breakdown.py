"""A hand being split into its best sets, one play at a time."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from tablegames.core.words import capital, counted, listed, spelt
from tablegames.drawing import palette
from tablegames.drawing.shapes import Pose, Rect, Scene, Shape, Sprite
from tablegames.drawing.trays import flow
from tablegames.scenes.breakdown import Breakdown, Step
from tablegames.scenes.heading import HEADING_HEIGHT, headed_paper
from tablegames.scenes.presenter import Stage
from tablegames.scenes.sizes import BREAKDOWN_HEIGHT, BREAKDOWN_WIDTH, paper
from tablegames.scenes.smash.art import ASPECT, CARD_BACK, card_art
from tablegames.scenes.smash.selection import selection_in
from tablegames.smash.advice import need_words
from tablegames.smash.cards import JOKER, STAR, Move, in_order, sort_out
from tablegames.smash.rules import View
from tablegames.smash.sets import Play, best_split, plays_needed

_TOTAL = "Plays"


def hand_breakdown(view: View, stage: Stage) -> Breakdown:
    plays = best_split(view.hand)
    can_lay = bool(view.legal_moves()) and not (view.is_giving or stage.is_closing)
    fits = {play: move for play in plays if can_lay and (move := _best_part(view, play))}
    told = [f"{counted(len(view.hand), 'card')} to split. A four or a star keeps the lead."]
    told += [*map(_sentence, plays), _summary(view, stage, plays, fits if can_lay else None)]
    steps = [
        Step(
            text,
            min(laid, len(plays)),
            partial(_picture, view, stage, plays, laid, fits if laid > len(plays) else None),
        )
        for laid, text in enumerate(told)
    ]
    return Breakdown(steps, total_name=_TOTAL, subject=view.seat)


def _best_part(view: View, play: Play) -> Move | None:
    """The cards of a set that can go on the pile now. If any can, those that help most."""
    parts = [
        move
        for move in view.legal_moves()
        if move.cards and Counter(move.cards) <= Counter(play.cards)
    ]
    return min(
        parts,
        key=lambda move: (plays_needed(view.hand, move.cards), -len(move.cards)),
        default=None,
    )


def _summary(view: View, stage: Stage, plays: Sequence[Play], fits: dict[Play, Move] | None) -> str:
    chosen = selection_in(stage.draft).cards(view)
    if chosen:
        return f"Without {' '.join(chosen)}: {need_words(view.hand, chosen)}."
    if not plays:
        return "No cards are left."
    lost = sum(not play.keeps_lead for play in plays)
    how_many = spelt(lost) if lost else "none"
    words = f"The hand needs {counted(len(plays), 'play')}, and loses the lead in {how_many}."
    if fits is None:
        return words
    if view.rank is None:
        return f"{words} Any set can lead, and saves one play."
    return f"{words} {'The bright cards' if fits else 'No set'} can go now."


def hidden_breakdown() -> Breakdown:
    def picture() -> Scene:
        backs = [Sprite(CARD_BACK, Pose(180 + 40 * n, 180, 90)) for n in range(4)]
        return Scene(BREAKDOWN_WIDTH, BREAKDOWN_HEIGHT, [paper(), *backs], "Cards face down.")

    return Breakdown([Step("The best sets show when a hand does.", 0, picture)], total_name="")


def _sentence(play: Play) -> str:
    if play.cards == (STAR,):
        return "A star is laid alone. It clears the table and keeps the lead."
    ranks, stand_ins = sort_out(play.cards)
    jokers = stand_ins.count(JOKER)
    helpers = listed([counted(jokers, "joker"), *stand_ins[jokers:]] if jokers else stand_ins)
    outcome = "a four, which keeps the lead" if play.keeps_lead else "this gives up the lead"
    if not ranks:
        return f"{capital(helpers)}, with no set that has room: {outcome}."
    rank, count = ranks[0]
    own = f"A single {rank}" if count == 1 else f"{('Two', 'Three', 'Four')[count - 2]} {rank}s"
    if not stand_ins:
        return f"{own}: {outcome}."
    if play.keeps_lead:
        return f"{own} with {helpers}: {outcome}, the best use for a stand-in."
    return f"{own} with {helpers}: no four is in reach, but this saves a play. It loses the lead."


def _picture(
    view: View, stage: Stage, plays: Sequence[Play], laid: int, fits: dict[Play, Move] | None
) -> Scene:
    """The first plays in their trays, and the rest in hand. At the end, what can go now."""
    assert view.seat is not None
    pitch = min(34, (BREAKDOWN_WIDTH - 24) / max(len(view.hand), 1))
    waiting = in_order(card for play in plays[laid:] for card in play.cards)
    bottom = BREAKDOWN_HEIGHT - (64 if fits is None else 6)
    area = Rect(8, HEADING_HEIGHT + 2, BREAKDOWN_WIDTH - 16, bottom - HEADING_HEIGHT - 2)
    trays = flow([len(play.cards) for play in plays], area, 56, ASPECT)
    shapes = headed_paper(stage, view.seat, "hand", f"needs {counted(len(plays), 'play')}")
    if waiting:
        shapes.append(Rect(8, bottom + 4, BREAKDOWN_WIDTH - 16, 54, palette.SAND, radius=10))
    cards: list[Shape] = []
    spoken = []
    for place, (play, tray) in enumerate(zip(plays[:laid], trays, strict=False)):
        caption, fill, bright = (
            "keeps lead" if play.keeps_lead else "",
            palette.SAND,
            list(play.cards),
        )
        if fits and view.rank is None:
            fill = palette.PALE_GREEN
        elif fits and play in fits:
            saved = len(plays) - plays_needed(view.hand, fits[play].cards)
            caption = f"−{counted(saved, 'play')}" if saved else "saves none"
            fill, bright = (
                palette.PALE_GREEN if saved else palette.PALE_GOLD,
                list(fits[play].cards),
            )
            spoken.append(f"{' '.join(bright)} can go now: {caption}.")
        elif fits:
            bright = []
        shapes += tray.shapes(caption, fill, is_new=place == laid - 1)
        for card, pose in zip(play.cards, tray.poses, strict=True):
            cards.append(
                Sprite(card_art(card), pose._replace(alpha=1 if card in bright else 0.4), card)
            )
            if card in bright:
                bright.remove(card)
    for place, card in enumerate(waiting):
        x = BREAKDOWN_WIDTH / 2 + (place - (len(waiting) - 1) / 2) * pitch
        cards.append(Sprite(card_art(card), Pose(x, bottom + 31, pitch), card))
    sets = "; ".join(" ".join(play.cards) for play in plays[:laid]) or "none"
    words = " ".join([f"{stage.names[view.seat]}’s sets so far: {sets}.", *spoken])
    return Scene(BREAKDOWN_WIDTH, BREAKDOWN_HEIGHT, shapes + cards, words)
