"""The two ways in which input can be wrong."""

from collections.abc import Sequence


class UnreadableError(ValueError):
    """A hand, move, set-up or file that cannot be understood."""


class IllegalMoveError(ValueError):
    """A move that can be read, but that the rules do not allow now.

    A message that begins with a player has `who`: their seat and their usual name.
    """

    def __init__(self, message: str, who: tuple[int, str] | None = None) -> None:
        super().__init__(message)
        self._who = who

    def with_names(self, names: Sequence[str]) -> str:
        if self._who is None:
            return str(self)
        seat, usual_name = self._who
        return names[seat] + str(self).removeprefix(usual_name)
