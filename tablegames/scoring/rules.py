"""The rules of scoring. The solver, the lessons, the checks and the Rules page all ask here.

set   plates of one number; it scores their sum
run   plates of consecutive numbers; it scores their sum
wild  stands for any number, and scores as that number
"""

# Change these to try other rules. The solver stays exact, but is slower: see speedups.py.
SMALLEST_SET = 2
SHORTEST_RUN = 3
BROKEN_COST = 3

if min(SMALLEST_SET, SHORTEST_RUN) < 2:
    raise ValueError("A set or a run has at least two plates, or every plate would score alone.")

# These cannot change: each plate has a picture, and a character in saved games.
NUMBERS = "12345678"
WILD, STAR, BROKEN = "?", "*", "x"
PLATES = NUMBERS + WILD + STAR + BROKEN
HIGHEST = len(NUMBERS)
FOOD_NUMBERS = range(1, HIGHEST + 1)
