"""Smash Dice's moves in words."""

from tablegames.scenes.presenter import Played, Stage
from tablegames.smash.bots import clears
from tablegames.smash.cards import PASS, PLAY_STAR

PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th")


def move_words(played: Played, stage: Stage) -> str:
    before, move, after = played
    seat, names = before.to_move, stage.names
    if move.kind == "give":
        card = f"the {after.exchange.given}" if after.exchange.given else "a card"
        return f"{names[seat]} gave {card} to {names[after.to_move]}."
    did = {PASS: "passed", PLAY_STAR: "laid a star"}.get(move, f"laid {move}")
    said = [f"{names[seat]} {did}"]
    if len(after.places) > len(before.places):
        winner, *_, loser = after.places[-1]
        said.append(f"{names[winner]} wins the deal, and {names[loser]} is last")
        if after.is_giving and not stage.is_closing:
            card = f", the {after.exchange.taken}," if after.exchange.taken else ""
            said.append(f"{names[loser]}’s highest card{card} goes to {names[winner]}")
        return ". ".join(said) + "."
    if seat in after.out:
        said[0] += f" and is out, {PLACES[after.out.index(seat)]}"
    if after.direction != before.direction:
        said.append("Play reverses")
    if (skipped := skipped_by(played)) is not None:
        said.append(f"{names[skipped]} is skipped")
    if after.rank is None:
        said.append("The table is cleared")
    return ". ".join(said) + "."


def skipped_by(played: Played) -> int | None:
    """The seat that a move made miss its turn."""
    before, move, after = played
    if "skip" not in move.cards or not before.tactics or clears(before, move):
        return None
    players = len(before.hand_sizes)
    others = [(before.to_move + step * after.direction) % players for step in range(1, players)]
    return next(
        (seat for seat in others if before.hand_sizes[seat] and seat not in before.passed), None
    )
