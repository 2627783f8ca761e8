"""Smash Dice's moves in words."""

from collections.abc import Sequence

from tablegames.core.state import Played
from tablegames.core.words import spelt
from tablegames.smash.cards import PASS, cards_in_words, play_in_words

PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th")
_HOW_IT_CLEARED = {"star": "A star clears", "four": "Four in a row", "no reply": "Nobody follows"}


def turn_in_words(turn: Sequence[Played], names: Sequence[str]) -> str:
    """A player moves twice in a row only when the table has been cleared in between."""
    *earlier, last = turn
    name, move, effects = names[last.before.to_move], last.move, last.effects
    if move.kind == "give":
        card = cards_in_words(move.cards) or "a card"
        return f"{name} gave {card} to {names[last.after.to_move]}."
    if earlier:
        did = f"{_clearings(earlier)}, then led {play_in_words(move)}"
    else:
        did = "passed" if move == PASS else f"laid {play_in_words(move)}"
    if effects.place is not None:
        did += f" and is out, {PLACES[effects.place]}"
    if effects.order:
        return f"{name} {did}. {names[effects.order[0]]} wins the deal."
    said = [f"{name} {did}."]
    if any(played.effects.is_reversed for played in turn):
        said.append("Play reverses.")
    if effects.skipped is not None:
        said.append(f"{names[effects.skipped]} is skipped.")
    if effects.cleared_by:
        said.append(f"{_HOW_IT_CLEARED[effects.cleared_by]}: {names[last.after.to_move]} leads.")
    return " ".join(said)


def _clearings(earlier: Sequence[Played]) -> str:
    if len(earlier) > 1:
        return (
            f"cleared the table {'twice' if len(earlier) == 2 else f'{spelt(len(earlier))} times'}"
        )
    move, cleared_by = earlier[0].move, earlier[0].effects.cleared_by
    if cleared_by == "star":
        return "cleared with a star"
    if move == PASS:
        return "passed last"
    why = "four in a row" if cleared_by == "four" else "nobody follows"
    return f"laid {play_in_words(move)} ({why})"
