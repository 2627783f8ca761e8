"""Colours. A scene paints its own background, so it looks the same in every theme."""

FONT = "Arial, Helvetica, 'Liberation Sans', sans-serif"

INK = "#2b2118"
SOFT_INK = "#5d5043"
PAPER = "#fbf5e9"
SAND = "#efe4cf"
LINE = "#c9b99b"
WHITE = "#ffffff"
SHADOW = "rgba(30, 18, 5, 0.22)"

NIGHT = "#1f3a44"  # the surround of a play area
DUSK = "#2f525e"
MIST = "#cfe1e4"  # quiet text on NIGHT or DUSK

GOLD = "#ffcf3f"  # what can be tapped, or has just changed
RED = "#b3261e"
PALE_RED = "#fbdfda"
GREEN = "#1d6b3a"
PALE_GREEN = "#dcefd6"
BLUE = "#1b559c"
PALE_BLUE = "#dbe9f8"
PURPLE = "#6236a8"
HINT = "#ff7ad9"
