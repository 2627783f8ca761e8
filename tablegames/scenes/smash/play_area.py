from collections.abc import Iterator
from dataclasses import astuple
from math import ceil

from tablegames.core.words import capital, listed
from tablegames.drawing import palette
from tablegames.drawing.shapes import Path, Pose, Rect, Scene, Shape, Sprite, Target, Text, circle
from tablegames.drawing.trays import in_a_row
from tablegames.scenes.cast import CAST
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.scoreboard import (
    Standing,
    portrait,
    ranking,
    result_scene,
    review_badge,
    scoreboard,
    scores_in_words,
)
from tablegames.scenes.sizes import PLAY_HEIGHT, PLAY_WIDTH
from tablegames.scenes.smash.art import CARD_BACK, card_art, halo
from tablegames.scenes.smash.selection import Selection, selection_for, selection_in
from tablegames.scenes.wishes import Command, Select
from tablegames.smash.advice import demand, playable_cards
from tablegames.smash.cards import CLEARING, Cards, Move, cards_in_words
from tablegames.smash.rules import View

PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th")
_FELT = Rect(4, 140, PLAY_WIDTH - 8, 180, "#1c6647", "#7a4d28", 4, 22)
_HAND = Rect(2, 326, PLAY_WIDTH - 4, 212, radius=12)
_MIDDLE = PLAY_WIDTH / 2
_CHALK = "#e4f3ea"


def card_table_scene(view: View, context: SceneContext) -> Scene:
    seats = range(len(view.scores))
    if view.is_over:
        places = [
            " ".join(PLACES[order.index(seat)] for order in view.places[-5:]) for seat in seats
        ]
        standings = list(map(Standing, view.scores, places))
        return result_scene(context, "Smash Dice", standings, 1, 62 * len(seats))
    shapes, _ = scoreboard(
        context, view.scores, view.out[:1] if context.is_closing else [view.to_move]
    )
    targets, chosen = list[Target](), selection_in(context.draft)
    is_naming = bool(chosen.ranks_to_name(view))
    shapes += [*_seats(view, context), _FELT, *_pile(view, context, 168 if is_naming else 280)]
    if context.is_closing:
        gains = [Standing(len(seats) - 1 - view.out.index(seat)) for seat in seats]
        area = _HAND._replace(height=62 * ceil(len(seats) / 2))
        shapes += ranking(context, gains, area, columns=2)[0]
    elif view.seat is None:
        shapes += [*_gauges(view), *_curtain(view, context)]
        targets.append(Target(*_HAND.centre, *_HAND[2:4], "show my cards", Command.SHOW_CARDS))
    else:
        shapes += () if is_naming else _gauges(view)
        _add_hand(view, context, chosen, shapes, targets)
        _add_ranks(view, chosen, shapes, targets)
    return Scene(PLAY_WIDTH, PLAY_HEIGHT, shapes, _in_words(view, context), targets)


def _status(view: View, seat: int) -> str:
    if seat in view.out:
        return f"out: {PLACES[view.out.index(seat)]}"
    return "passed" if seat in view.passed else ""


def _seats(view: View, context: SceneContext) -> Iterator[Shape]:
    """Under each player: how many cards they hold, and what they last did."""
    pitch = (PLAY_WIDTH - 6) / len(view.scores)
    last: dict[int, Cards | str] = {}
    for played in context.recent:
        last[played.before.to_move] = played.move.cards if played.move.kind == "play" else ""
        if played.effects.skipped is not None:
            last[played.effects.skipped] = "skipped"
        if played.effects.order and not context.is_closing:
            last = {}
    for seat, size in enumerate(view.hand_sizes):
        middle = 3 + (seat + 0.5) * pitch
        did = "passed" if seat in view.passed else last.get(seat, "")
        if size:
            yield Sprite(CARD_BACK, Pose(middle - 14, 83, 15))
            yield Text(str(size), middle - 2, 83, 20, palette.WHITE, "left")
        else:
            yield Text(_status(view, seat), middle, 83, 18, palette.GOLD)
        if isinstance(did, str):
            yield Text(did, middle, 116, 20, palette.GOLD)
        else:
            yield from _spread(did, Pose(middle, 116, 28), pitch - 4)


def _gauges(view: View) -> Iterator[Shape]:
    """The deal and the direction on the left; the streak towards four on the right."""
    yield Text(f"Deal {len(view.places) + 1} of {view.deals}", 78, 200, 20, _CHALK)
    tip = 30 * view.direction
    barb = 78 + tip / 2
    arrow = f"M {78 - tip} 236 L {78 + tip} 236 M {barb} 222 L {78 + tip} 236 L {barb} 250"
    yield Path(arrow, "", palette.WHITE if view.direction == 1 else palette.GOLD, 7)
    yield Text("clockwise" if view.direction == 1 else "reversed", 78, 270, 20, _CHALK)
    yield Text("Streak", 522, 200, 20, _CHALK)
    for pip in range(CLEARING):
        yield circle(483 + 26 * pip, 236, 10, palette.GOLD if pip < view.streak else "", _CHALK)
    yield Text(f"{view.streak} of {CLEARING}", 522, 270, 20, _CHALK)


def _asked_for(view: View) -> str:
    if view.is_giving:
        return "the exchange: one card goes back"
    return "a new lead: 1 to 4 cards of one rank" if view.rank is None else demand(view)


def _pile(view: View, context: SceneContext, room: int) -> Iterator[Shape]:
    """The last play. One that cleared the table stays, small."""
    is_fresh = bool(context.recent) and context.recent[-1].move.kind == "play"
    if view.played:
        seat, top = view.played[-1]
        is_cleared = view.rank is None and not context.is_closing
        origin = Pose(_MIDDLE, 430, 58) if seat == view.seat else portrait(seat, len(view.scores))
        middle = Pose(_MIDDLE, 229, 52, 0.6) if is_cleared else Pose(_MIDDLE, 229, 70)
        for card in _spread(top.cards, middle, room):
            yield card._replace(route=(origin,) if is_fresh else ())
        did = "cleared away" if is_cleared else f"laid by {context.names[seat]}"
        as_rank = f", as {top.rank}" if top.rank and str(top.rank) not in top.cards else ""
        yield Text(did + as_rank, _MIDDLE, 298, 20, _CHALK, bold=False, room=room)
    elif view.exchange:
        winner, loser, taken, given = astuple(view.exchange)
        for x, handed, who in (
            (_MIDDLE - room / 4, taken, winner),
            (_MIDDLE + room / 4, given, loser),
        ):
            yield Sprite(card_art(handed) if handed else CARD_BACK, Pose(x, 230, 66))
            yield Text(f"to {context.names[who]}", x, 298, 20, _CHALK, room=room / 2)
    ended = f"Deal {len(view.places)} of {view.deals} is over"
    heading = ended if context.is_closing else capital(_asked_for(view))
    yield Text(heading, _MIDDLE, 161, 24, palette.WHITE)


def _spread(cards: Cards, middle: Pose, room: float) -> list[Sprite]:
    size = min(middle.size, room / len(cards))
    return in_a_row([Sprite(card_art(card)) for card in cards], middle._replace(size=size))


def _add_hand(
    view: View, context: SceneContext, chosen: Selection, shapes: list[Shape], targets: list[Target]
) -> None:
    """Two rows at most. The winner of an exchange holds 21 for a moment."""
    count = len(view.hand)
    per_row = count if count <= 8 else ceil(count / 2)
    size = min(72, _HAND.width / max(per_row, 1))
    playable = playable_cards(view)
    reviewed = [
        (move, selection_for(view, move).places)
        for move in (context.regretted, context.hinted)
        if isinstance(move, Move)
    ]
    badges: list[Shape] = []
    for place, card in enumerate(view.hand):
        row, column = divmod(place, per_row)
        x = _MIDDLE + (column - (min(per_row, count - row * per_row) - 1) / 2) * size
        y = _HAND.y + (56 + row * 105 if count > per_row else 104)
        is_chosen = place in chosen.places
        is_dim = context.is_live and card not in playable and not is_chosen
        pose = Pose(x, y - 8 if is_chosen else y, size - 2, 0.75 if is_dim else 1)
        key = (view.seat, card, place - view.hand.index(card))
        shapes.append(Sprite(card_art(card), pose, key))
        if is_chosen:
            shapes.append(Sprite(halo(palette.HINT if context.hinted else palette.GOLD), pose))
        for move, marked in reviewed:
            if place in marked:
                drop = size * (0.55 if move == context.hinted else -0.6)
                badges += review_badge(context, move, x, y + drop)
        label = f"{card}{', chosen' if is_chosen else ''}"
        targets.append(Target(x, y, size, 105, label, Select(chosen.toggled(view, place))))
    shapes += badges


def _add_ranks(view: View, chosen: Selection, shapes: list[Shape], targets: list[Target]) -> None:
    """The ranks that a joker may name, in two rows of six with the pile in their middle."""
    for rank in chosen.ranks_to_name(view):
        row, column = divmod(rank - 1, 6)
        x, y, is_named = (42, 110, 178, 422, 490, 558)[column], 212 + 68 * row, rank == chosen.rank
        fill = palette.GOLD if is_named else palette.WHITE
        shapes.append(Rect(x - 31, y - 31, 62, 62, fill, palette.PURPLE, 6 if is_named else 3, 9))
        shapes += [Text("as", x, y - 17, 18, bold=False), Text(str(rank), x, y + 10, 32)]
        targets.append(Target(x, y, 68, 68, f"as {rank}", Select(chosen._replace(rank=rank))))


def _curtain(view: View, context: SceneContext) -> Iterator[Shape]:
    yield _HAND._replace(fill="#8e2532")
    for fold in range(14):
        yield Rect(23 + fold * 41, _HAND.y, 18, _HAND.height, "#7a1d29")
    yield Sprite(CAST[context.looks[view.to_move]], Pose(_MIDDLE, 408, 92))
    words = f"{context.names[view.to_move]}’s cards are hidden"
    yield Text(words, _MIDDLE, 490, 24, palette.WHITE, room=PLAY_WIDTH - 40)


def _in_words(view: View, context: SceneContext) -> str:
    scores = scores_in_words(context.names, view.scores)
    seats = listed(
        f"{name} {size}{f' ({_status(view, seat)})' if _status(view, seat) else ''}"
        for seat, (name, size) in enumerate(zip(context.names, view.hand_sizes, strict=True))
    )
    if context.is_closing:
        return f"Smash Dice, deal {len(view.places)} is over. Cards held: {seats}. {scores}"
    hand = f" Your hand: {' '.join(view.hand)}." if view.hand else ""
    if view.exchange and view.exchange.taken and not view.played:
        taken = cards_in_words((view.exchange.taken,))
        hand += f" {context.names[view.exchange.winner]} got {taken} in the exchange."
    return (
        f"Smash Dice, deal {len(view.places) + 1} of {view.deals}, "
        f"{'clockwise' if view.direction == 1 else 'reversed'}. {context.names[view.to_move]} is "
        f"to move; {_asked_for(view)}. The streak is {view.streak}.{hand} Cards held: {seats}. "
        f"{scores}"
    )
