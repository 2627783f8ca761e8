"""A hand being split into its best sets, one play at a time."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from tablegames.core.words import capital, counted, listed
from tablegames.drawing import palette
from tablegames.drawing.shapes import Pose, Rect, Scene, Shape, Sprite, Text
from tablegames.drawing.trays import flow
from tablegames.scenes.breakdown import Breakdown, Step
from tablegames.scenes.sizes import BREAKDOWN_HEIGHT, BREAKDOWN_WIDTH, paper
from tablegames.scenes.smash.art import ASPECT, CARD_BACK, card_art
from tablegames.smash.cards import JOKER, STAR, Cards, in_order, sort_out
from tablegames.smash.sets import Play, best_split

_TOTAL = "Leads lost"


def hand_breakdown(hand: Cards, name: str) -> Breakdown:
    plays = best_split(hand)
    told = [(f"{counted(len(hand), 'card')} to split. A four or a star keeps the lead.", 0)]
    for play in plays:
        told.append((_sentence(play), told[-1][1] + (not play.keeps_lead)))
    lost = told[-1][1]
    summary = f"{counted(len(plays), 'play')}, giving up the lead {counted(lost, 'time')}."
    told.append((f"{summary} No split does better." if hand else "No cards are left.", lost))
    steps = [Step(*said, partial(_picture, plays, laid)) for laid, said in enumerate(told)]
    return Breakdown(steps, f"{name}’s hand, in its best sets.", _TOTAL, subject=name)


def hidden_breakdown() -> Breakdown:
    def picture() -> Scene:
        backs = [Sprite(CARD_BACK, Pose(150 + 40 * n, 180, 90)) for n in range(4)]
        return Scene(BREAKDOWN_WIDTH, BREAKDOWN_HEIGHT, [paper(), *backs], "Cards face down.")

    return Breakdown([Step("The best sets show when a hand does.", 0, picture)], "", _TOTAL)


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


def _picture(plays: Sequence[Play], laid: int) -> Scene:
    hand = in_order(card for play in plays for card in play.cards)
    pitch = min(38, (BREAKDOWN_WIDTH - 24) / max(len(hand), 1))
    first = BREAKDOWN_WIDTH / 2 - (len(hand) - 1) * pitch / 2
    area = Rect(8, 78, BREAKDOWN_WIDTH - 16, BREAKDOWN_HEIGHT - 86)
    trays = flow([len(play.cards) for play in plays], area, 56, ASPECT)
    shapes: list[Shape] = [paper(), Rect(8, 8, BREAKDOWN_WIDTH - 16, 62, palette.SAND, radius=10)]
    if laid >= len(plays):
        words = "A four or a star keeps the lead. The rest give it up."
        shapes.append(Text(words, BREAKDOWN_WIDTH / 2, 39, 16, palette.SOFT_INK, bold=False))
    cards: list[Shape] = []
    copies: Counter[str] = Counter()
    for place, (play, tray) in enumerate(zip(plays, trays, strict=True)):
        if place < laid:
            look = ("keeps", palette.PALE_GREEN) if play.keeps_lead else ("gives up", palette.SAND)
            shapes += tray.shapes(*look, is_new=place == laid - 1)
        for card, pose in zip(play.cards, tray.poses, strict=True):
            in_hand = Pose(first + (hand.index(card) + copies[card]) * pitch, 39, pitch)
            cards.append(
                Sprite(card_art(card), pose if place < laid else in_hand, (card, copies[card]))
            )
            copies[card] += 1
    words = f"Sets so far: {'; '.join(' '.join(play.cards) for play in plays[:laid]) or 'none'}."
    return Scene(BREAKDOWN_WIDTH, BREAKDOWN_HEIGHT, shapes + cards, words)
