"""Smash Dice's play area."""

from collections.abc import Iterator
from math import ceil

from tablegames.core.state import leaders
from tablegames.core.words import capital, counted, listed, shortened
from tablegames.drawing import palette
from tablegames.drawing.shapes import Path, Pose, Rect, Scene, Shape, Sprite, Target, Text, circle
from tablegames.scenes.cast import CAST
from tablegames.scenes.presenter import LIFT_CURTAIN, Stage
from tablegames.scenes.scoreboard import portrait, scoreboard, scores_in_words, verdict
from tablegames.scenes.sizes import PLAY_HEIGHT, PLAY_WIDTH
from tablegames.scenes.smash.art import ASPECT, CARD_BACK, card_art, halo
from tablegames.scenes.smash.selection import Selection, selection_in
from tablegames.smash.cards import CLEARING, Cards
from tablegames.smash.rules import View, pile_in

PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th")
_FELT = Rect(6, 128, PLAY_WIDTH - 12, 196, "#1c6647", "#7a4d28", 4, 22)
_MIDDLE, _HAND_TOP = PLAY_WIDTH / 2, 334
_CHALK = "#e4f3ea"


def card_table_scene(view: View, stage: Stage) -> Scene:
    lit = leaders(view.scores) if view.is_over else [view.to_move]
    shapes, targets = scoreboard(stage, view.scores, lit), list[Target]()
    if view.is_over:
        shapes += _standings(view, stage)
        return Scene(PLAY_WIDTH, PLAY_HEIGHT, shapes, _in_words(view, stage))
    chosen = selection_in(stage.draft)
    shapes += [*_seats(view), _FELT, *_gauges(view), *_pile(view, stage)]
    if view.seat is None:
        shapes += _curtain(view, stage)
        targets.append(
            Target(_MIDDLE, 434, PLAY_WIDTH - 12, 200, "show my cards", draft=LIFT_CURTAIN)
        )
    else:
        _add_hand(view, stage, chosen, shapes, targets)
        _add_ranks(view, chosen, shapes, targets)
    return Scene(PLAY_WIDTH, PLAY_HEIGHT, shapes, _in_words(view, stage), targets)


def _status(view: View, seat: int) -> str:
    if seat in view.out:
        return f"out: {PLACES[view.out.index(seat)]}"
    return "passed" if seat in view.passed else ""


def _seats(view: View) -> Iterator[Shape]:
    """Under each player: how many cards they hold, and whether they have passed or are out."""
    pitch = (PLAY_WIDTH - 6) / len(view.scores)
    for seat, size in enumerate(view.hand_sizes):
        middle, status = 3 + (seat + 0.5) * pitch, _status(view, seat)
        if size:
            fan = min(size, 3)
            for card in range(fan):
                yield Sprite(CARD_BACK, Pose(middle - 16 - 5 * (fan - 1 - card), 88, 20))
            yield Text(str(size), middle, 88, 22, palette.WHITE, "left")
        if status:
            yield Text(status, middle, 113 if size else 92, 17, palette.GOLD)


def _gauges(view: View) -> Iterator[Shape]:
    """The deal and the direction on the left; the streak towards four on the right."""
    yield Text(f"Deal {len(view.places) + 1} of {view.deals}", 74, 154, 17, _CHALK)
    tip = 30 * view.direction
    barb = 74 + tip / 2
    arrow = f"M {74 - tip} 204 L {74 + tip} 204 M {barb} 190 L {74 + tip} 204 L {barb} 218"
    yield Path(arrow, "", palette.WHITE if view.direction == 1 else palette.GOLD, 7)
    yield Text("clockwise" if view.direction == 1 else "reversed", 74, 240, 16, _CHALK)
    yield Text("Streak", 526, 154, 17, _CHALK)
    for pip in range(CLEARING):
        yield circle(487 + 26 * pip, 204, 10, palette.GOLD if pip < view.streak else "", _CHALK)
    yield Text(f"{view.streak} of {CLEARING}", 526, 240, 16, _CHALK)


def demand(view: View) -> str:
    """What the table asks for."""
    if view.is_giving:
        return "the exchange: one card goes back"
    if view.rank is None:
        return "a new lead: 1 to 4 cards of one rank"
    wanted = pile_in(view).wanted()
    return (
        f"{counted(view.count, 'card')} of {wanted if view.effect == 'free' else f'rank {wanted}'}"
    )


def _pile(view: View, stage: Stage) -> Iterator[Shape]:
    """The last play, over the one before it. A play that cleared the table stays, small."""
    before, move = stage.last or (view, None)
    is_fresh = bool(move and move.kind == "play")
    if view.played:
        seat, top = view.played[-1]
        origin = Pose(_MIDDLE, 430, 58) if seat == view.seat else portrait(seat, len(view.scores))
        if view.rank is not None and before.rank is not None and is_fresh:
            for pose, card in _spread(before.played[-1][1].cards, 76):
                yield Sprite(card_art(card), pose)
        for pose, card in _spread(top.cards, 52 if view.rank is None else 76):
            faded = pose._replace(alpha=0.6) if view.rank is None else pose
            yield Sprite(card_art(card), faded, None, (origin,) if is_fresh else ())
        did = "cleared away" if view.rank is None else f"laid by {shortened(stage.names[seat], 12)}"
        as_rank = f", as {view.rank}" if view.rank and str(view.rank) not in top.cards else ""
        yield Text(did + as_rank, _MIDDLE, 270, 15, _CHALK, bold=False)
    elif view.exchange and view.exchange.taken:
        for x, handed, who in (
            (_MIDDLE - 70, view.exchange.taken, view.exchange.winner),
            (_MIDDLE + 70, view.exchange.given, view.exchange.loser),
        ):
            yield Sprite(card_art(handed) if handed else CARD_BACK, Pose(x, 200, 66))
            yield Text(f"to {shortened(stage.names[who], 12)}", x, 264, 15, _CHALK, room=130)
    yield Text(capital(demand(view)), _MIDDLE, 299, 22, palette.WHITE)


def _spread(cards: Cards, size: float) -> list[tuple[Pose, str]]:
    first = _MIDDLE - (len(cards) - 1) * size / 2
    return [(Pose(first + place * size, 200, size), card) for place, card in enumerate(cards)]


def _add_hand(
    view: View, stage: Stage, chosen: Selection, shapes: list[Shape], targets: list[Target]
) -> None:
    """Two rows at most. The winner of an exchange holds 21 for a moment."""
    count = len(view.hand)
    per_row = count if count <= 10 else ceil(count / 2)
    size = min(63 if count > 10 else 72, (PLAY_WIDTH - 16) / max(per_row, 1))
    playable = {card for move in view.legal_moves() for card in move.cards}
    for place, card in enumerate(view.hand):
        row, column = divmod(place, per_row)
        x = _MIDDLE + (column - (min(per_row, count - row * per_row) - 1) / 2) * size
        y = _HAND_TOP + (56 + row * 101 if count > per_row else 104)
        is_chosen = place in chosen.places
        is_dim = stage.is_live and card not in playable and not is_chosen
        pose = Pose(x, y - 10 if is_chosen else y, size - 4, 0.75 if is_dim else 1)
        if is_chosen:
            colour = palette.HINT if stage.hinted else palette.GOLD
            shapes.append(Sprite(halo(colour), pose._replace(size=size + 3)))
        key = (view.seat, card, place - view.hand.index(card))
        shapes.append(Sprite(card_art(card), pose, key))
        label = f"{card}{', chosen' if is_chosen else ''}"
        targets.append(
            Target(x, y, size, size * ASPECT + 10, label, draft=chosen.toggled(view, place))
        )


def _add_ranks(view: View, chosen: Selection, shapes: list[Shape], targets: list[Target]) -> None:
    """The ranks that a joker may name."""
    ranks = chosen.ranks_to_name(view)
    if ranks:
        shapes.append(Rect(3, 252, PLAY_WIDTH - 6, 76, palette.PAPER, palette.INK, 2, 12))
        shapes.append(Text("The joker stands for", _MIDDLE, 265, 15))
    for place, rank in enumerate(ranks):
        x, is_named = _MIDDLE + (place - (len(ranks) - 1) / 2) * 49, rank == chosen.rank
        fill = palette.GOLD if is_named else palette.WHITE
        shapes.append(Rect(x - 22, 278, 44, 44, fill, palette.INK, 4 if is_named else 1.5, 9))
        shapes.append(Text(str(rank), x, 300, 24))
        targets.append(Target(x, 300, 49, 52, f"as {rank}", draft=chosen._replace(rank=rank)))


def _curtain(view: View, stage: Stage) -> Iterator[Shape]:
    height = PLAY_HEIGHT - _HAND_TOP - 6
    yield Rect(6, _HAND_TOP, PLAY_WIDTH - 12, height, "#8e2532", radius=12)
    for fold in range(14):
        yield Rect(23 + fold * 41, _HAND_TOP, 18, height, "#7a1d29")
    yield Sprite(CAST[stage.looks[view.to_move]], Pose(_MIDDLE, 412, 104))
    words = f"{stage.names[view.to_move]}’s cards are hidden"
    yield Text(words, _MIDDLE, 494, 24, palette.WHITE, room=PLAY_WIDTH - 40)


def _standings(view: View, stage: Stage) -> Iterator[Shape]:
    """Each player's place in the latest deals, and their points."""
    yield Text(verdict(stage.names, view.scores), _MIDDLE, 108, 28, palette.GOLD, room=570)
    deals = list(enumerate(view.places, start=1))[-5:]
    columns = [(478 - 62 * back, deal) for back, deal in enumerate(reversed(deals))]
    yield from (Text(f"Deal {number}", x, 158, 15, palette.MIST) for x, (number, _) in columns)
    yield Text("Points", 548, 158, 15, palette.MIST)
    for row, seat in enumerate(sorted(range(len(view.scores)), key=lambda s: -view.scores[s])):
        y, has_won = 203 + row * 60, seat in leaders(view.scores)
        yield Rect(
            14, y - 27, PLAY_WIDTH - 28, 54, palette.GOLD if has_won else palette.PAPER, radius=10
        )
        yield Sprite(CAST[stage.looks[seat]], Pose(46, y, 46))
        yield Text(stage.names[seat], 76, y, 20, align="left", room=columns[-1][0] - 106)
        yield from (Text(PLACES[order.index(seat)], x, y, 19) for x, (_, order) in columns)
        yield Text(str(view.scores[seat]), 548, y, 28)


def _in_words(view: View, stage: Stage) -> str:
    scores = scores_in_words(stage.names, view.scores)
    if view.is_over:
        return f"Smash Dice is over. {verdict(stage.names, view.scores)} {scores}"
    seats = listed(
        f"{name} {size}{f' ({_status(view, seat)})' if _status(view, seat) else ''}"
        for seat, (name, size) in enumerate(zip(stage.names, view.hand_sizes, strict=True))
    )
    hand = f" Your hand: {' '.join(view.hand)}." if view.hand else ""
    return (
        f"Smash Dice, deal {len(view.places) + 1} of {view.deals}, "
        f"{'clockwise' if view.direction == 1 else 'reversed'}. {stage.names[view.to_move]} is to "
        f"move; {demand(view)}. The streak is {view.streak}.{hand} Cards held: {seats}. {scores}"
    )
