"""Smash Dice's play area."""

from collections.abc import Iterator
from dataclasses import astuple
from math import ceil

from tablegames.core.state import leaders
from tablegames.core.words import capital, distinct_names, listed, signed
from tablegames.drawing import palette
from tablegames.drawing.shapes import Path, Pose, Rect, Scene, Shape, Sprite, Target, Text, circle
from tablegames.scenes.cast import CAST
from tablegames.scenes.presenter import SceneContext
from tablegames.scenes.scoreboard import (
    portrait,
    review_badge,
    scoreboard,
    scores_in_words,
    verdict,
)
from tablegames.scenes.sizes import PLAY_HEIGHT, PLAY_WIDTH
from tablegames.scenes.smash.art import ASPECT, CARD_BACK, card_art, halo
from tablegames.scenes.smash.selection import Selection, selection_for, selection_in
from tablegames.scenes.smash.story import PLACES
from tablegames.scenes.wishes import Command, Select
from tablegames.smash.advice import demand, playable_cards
from tablegames.smash.cards import CLEARING, Cards, Move, cards_in_words
from tablegames.smash.rules import View

_FELT = Rect(6, 140, PLAY_WIDTH - 12, 188, "#1c6647", "#7a4d28", 4, 22)
_MIDDLE, _HAND_TOP = PLAY_WIDTH / 2, 334
_CHALK = "#e4f3ea"


def card_table_scene(view: View, context: SceneContext) -> Scene:
    if view.is_over:
        shapes = scoreboard(context, view.scores, leaders(view.scores))
        shapes += _standings(view, context)
        return Scene(PLAY_WIDTH, PLAY_HEIGHT, shapes, _in_words(view, context))
    lit = view.out[:1] if context.is_closing else [view.to_move]
    shapes, targets = scoreboard(context, view.scores, lit), list[Target]()
    chosen = selection_in(context.draft)
    shapes += [*_seats(view, context), _FELT, *_gauges(view, context), *_pile(view, context)]
    if context.is_closing:
        shapes += _places(view, context)
    elif view.seat is None:
        shapes += _curtain(view, context)
        targets.append(
            Target(_MIDDLE, 434, PLAY_WIDTH - 12, 200, "show my cards", Command.SHOW_CARDS)
        )
    else:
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
            yield Text(did, middle, 116, 17, palette.GOLD)
        else:
            for pose, card in _spread(did, Pose(middle, 116, min(28, (pitch - 4) / len(did)))):
                yield Sprite(card_art(card), pose)


def _gauges(view: View, context: SceneContext) -> Iterator[Shape]:
    """The deal and the direction on the left; the streak towards four on the right."""
    if context.is_closing:
        return
    yield Text(f"Deal {len(view.places) + 1} of {view.deals}", 74, 194, 17, _CHALK)
    tip = 30 * view.direction
    barb = 74 + tip / 2
    arrow = f"M {74 - tip} 230 L {74 + tip} 230 M {barb} 216 L {74 + tip} 230 L {barb} 244"
    yield Path(arrow, "", palette.WHITE if view.direction == 1 else palette.GOLD, 7)
    yield Text("clockwise" if view.direction == 1 else "reversed", 74, 264, 16, _CHALK)
    yield Text("Streak", 526, 194, 17, _CHALK)
    for pip in range(CLEARING):
        yield circle(487 + 26 * pip, 230, 10, palette.GOLD if pip < view.streak else "", _CHALK)
    yield Text(f"{view.streak} of {CLEARING}", 526, 264, 16, _CHALK)


def _asked_for(view: View) -> str:
    if view.is_giving:
        return "the exchange: one card goes back"
    return "a new lead: 1 to 4 cards of one rank" if view.rank is None else demand(view)


def _pile(view: View, context: SceneContext) -> Iterator[Shape]:
    """The last play, over the one before it. A play that cleared the table stays, small."""
    latest = context.recent[-1] if context.recent else None
    is_fresh = latest is not None and latest.move.kind == "play"
    if view.played:
        seat, top = view.played[-1]
        is_cleared = view.rank is None and not context.is_closing
        origin = Pose(_MIDDLE, 430, 58) if seat == view.seat else portrait(seat, len(view.scores))
        if latest and is_fresh and latest.before.count == len(top.cards) and not is_cleared:
            # The cards that it lands on, which it hides once it has arrived.
            for pose, card in _spread(latest.before.played[-1][1].cards, Pose(_MIDDLE, 229, 70)):
                yield Sprite(card_art(card), pose)
        for pose, card in _spread(top.cards, Pose(_MIDDLE, 229, 52 if is_cleared else 70)):
            faded = pose._replace(alpha=0.6) if is_cleared else pose
            yield Sprite(card_art(card), faded, None, (origin,) if is_fresh else ())
        did = "cleared away" if is_cleared else f"laid by {context.names[seat]}"
        as_rank = f", as {top.rank}" if top.rank and str(top.rank) not in top.cards else ""
        yield Text(did + as_rank, _MIDDLE, 300, 17, _CHALK, bold=False)
    elif view.exchange:
        winner, loser, taken, given = astuple(view.exchange)
        for x, handed, who in ((_MIDDLE - 75, taken, winner), (_MIDDLE + 75, given, loser)):
            yield Sprite(card_art(handed) if handed else CARD_BACK, Pose(x, 230, 66))
            yield Text(f"to {context.names[who]}", x, 298, 17, _CHALK, room=140)
    ended = f"Deal {len(view.places)} of {view.deals} is over"
    heading = ended if context.is_closing else capital(_asked_for(view))
    yield Text(heading, _MIDDLE, 161, 22, palette.WHITE)


def _spread(cards: Cards, middle: Pose) -> list[tuple[Pose, str]]:
    first = middle.x - (len(cards) - 1) * middle.size / 2
    return [(middle._replace(x=first + n * middle.size), card) for n, card in enumerate(cards)]


def _places(view: View, context: SceneContext) -> Iterator[Shape]:
    """When a deal has ended: everyone, from its winner down, with the points that it gave."""
    players, names = len(view.out), distinct_names(context.names, 11)
    pitch = min(130, (PLAY_WIDTH - 6) / players)
    for place, seat in enumerate(view.out):
        x = _MIDDLE + (place - (players - 1) / 2) * pitch
        fill = palette.PAPER if place else palette.GOLD
        yield Rect(x - pitch / 2 + 3, _HAND_TOP + 6, pitch - 6, 190, fill, radius=12)
        yield Text(PLACES[place], x, 366, 26)
        yield Sprite(CAST[context.looks[seat]], Pose(x, 424, 72))
        yield Text(names[seat], x, 478, 18, room=pitch - 12)
        if points := players - 1 - place:
            yield Text(signed(points, plus=True), x, 508, 24)


def _add_hand(
    view: View, context: SceneContext, chosen: Selection, shapes: list[Shape], targets: list[Target]
) -> None:
    """Two rows at most. The winner of an exchange holds 21 for a moment."""
    count = len(view.hand)
    per_row = count if count <= 10 else ceil(count / 2)
    size = min(63 if count > 10 else 72, (PLAY_WIDTH - 16) / max(per_row, 1))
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
        y = _HAND_TOP + (56 + row * 101 if count > per_row else 104)
        is_chosen = place in chosen.places
        is_dim = context.is_live and card not in playable and not is_chosen
        pose = Pose(x, y - 10 if is_chosen else y, size - 4, 0.75 if is_dim else 1)
        if is_chosen:
            colour = palette.HINT if context.hinted else palette.GOLD
            shapes.append(Sprite(halo(colour), pose._replace(size=size + 3)))
        key = (view.seat, card, place - view.hand.index(card))
        shapes.append(Sprite(card_art(card), pose, key))
        for move, marked in reviewed:
            if place in marked:
                badges += review_badge(
                    context, move, x, y + (size * 0.6 if move == context.hinted else -size * 0.7)
                )
        label = f"{card}{', chosen' if is_chosen else ''}"
        targets.append(
            Target(x, y, size, size * ASPECT + 10, label, Select(chosen.toggled(view, place)))
        )
    shapes += badges


def _add_ranks(view: View, chosen: Selection, shapes: list[Shape], targets: list[Target]) -> None:
    """The ranks that a joker may name."""
    ranks = chosen.ranks_to_name(view)
    if ranks:
        width = 49 * len(ranks) + 6
        shapes.append(Rect(_MIDDLE - width / 2, 278, width, 52, palette.PURPLE, radius=12))
    for place, rank in enumerate(ranks):
        x, is_named = _MIDDLE + (place - (len(ranks) - 1) / 2) * 49, rank == chosen.rank
        fill = palette.GOLD if is_named else palette.WHITE
        shapes.append(Rect(x - 22, 282, 44, 44, fill, palette.INK, 4 if is_named else 1.5, 9))
        shapes += [Text("as", x, 291, 12, bold=False), Text(str(rank), x, 311, 22)]
        targets.append(Target(x, 304, 49, 52, f"as {rank}", Select(chosen._replace(rank=rank))))


def _curtain(view: View, context: SceneContext) -> Iterator[Shape]:
    height = PLAY_HEIGHT - _HAND_TOP - 6
    yield Rect(6, _HAND_TOP, PLAY_WIDTH - 12, height, "#8e2532", radius=12)
    for fold in range(14):
        yield Rect(23 + fold * 41, _HAND_TOP, 18, height, "#7a1d29")
    yield Sprite(CAST[context.looks[view.to_move]], Pose(_MIDDLE, 412, 104))
    words = f"{context.names[view.to_move]}’s cards are hidden"
    yield Text(words, _MIDDLE, 494, 24, palette.WHITE, room=PLAY_WIDTH - 40)


def _standings(view: View, context: SceneContext) -> Iterator[Shape]:
    """Each player's place in the latest deals, and their points."""
    yield Text(verdict(context.names, view.scores), _MIDDLE, 108, 28, palette.GOLD, room=570)
    deals = list(enumerate(view.places, start=1))[-5:]
    columns = [(478 - 62 * back, deal) for back, deal in enumerate(reversed(deals))]
    yield from (Text(f"Deal {number}", x, 158, 15, palette.MIST) for x, (number, _) in columns)
    yield Text("Points", 548, 158, 15, palette.MIST)
    for row, seat in enumerate(sorted(range(len(view.scores)), key=lambda s: -view.scores[s])):
        y, has_won = 203 + row * 60, seat in leaders(view.scores)
        yield Rect(
            14, y - 27, PLAY_WIDTH - 28, 54, palette.GOLD if has_won else palette.PAPER, radius=10
        )
        yield Sprite(CAST[context.looks[seat]], Pose(46, y, 46))
        yield Text(context.names[seat], 76, y, 20, align="left", room=columns[-1][0] - 106)
        yield from (Text(PLACES[order.index(seat)], x, y, 19) for x, (_, order) in columns)
        yield Text(str(view.scores[seat]), 548, y, 28)


def _in_words(view: View, context: SceneContext) -> str:
    scores = scores_in_words(context.names, view.scores)
    if view.is_over:
        return f"Smash Dice is over. {verdict(context.names, view.scores)} {scores}"
    seats = listed(
        f"{name} {size}{f' ({_status(view, seat)})' if _status(view, seat) else ''}"
        for seat, (name, size) in enumerate(zip(context.names, view.hand_sizes, strict=True))
    )
    if context.is_closing:
        order = listed(
            f"{context.names[seat]} {PLACES[place]}" for place, seat in enumerate(view.out)
        )
        return f"Smash Dice, deal {len(view.places)} is over: {order}. {scores}"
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
