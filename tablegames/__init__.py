"""Three table games for Jupyter, and a lesson on dynamic programming.

Import the rest by name: `from tablegames import hamsters, mole, smash, scoring, lessons,
tournament`.
"""

from tablegames.core.errors import IllegalMoveError, UnreadableError
from tablegames.matches.playing import play, replay

__all__ = ["IllegalMoveError", "UnreadableError", "play", "replay"]
