"""The six hamsters who play all three games, in the order of their usual seats."""

HAMSTER_NAMES = ("Smulen", "Nøtta", "Knerten", "Ada", "Bolla", "Pjuske")
