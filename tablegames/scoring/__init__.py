"""Sets and runs: the best layout of a Hamster Table catch, and why it is best."""

from tablegames.scoring.explanation import explain
from tablegames.scoring.layout import Layout, Meld
from tablegames.scoring.solver import arrange, score

__all__ = ["Layout", "Meld", "arrange", "explain", "score"]
