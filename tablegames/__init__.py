"""Three table games for Jupyter, and a lesson on dynamic programming."""

from tablegames.errors import IllegalMoveError, UnreadableError

__all__ = ["IllegalMoveError", "UnreadableError"]
