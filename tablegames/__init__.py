"""Three table games for Jupyter, and a lesson on dynamic programming.

Import the rest by name: `from tablegames import hamsters, mole, smash, scoring, lessons,
tournament`.
"""

from tablegames.errors import IllegalMoveError, UnreadableError
from tablegames.playing import play, replay

__all__ = ["IllegalMoveError", "UnreadableError", "play", "replay"]
