"""Expected results that were worked out apart from this code.

scoring.tsv         catches with their best scores, on which two other methods agree
typed_hands.json    hands as people type them, with what each means or what its refusal names
playthroughs.jsonl  whole games: each turn's seat, number of legal moves and move, and the scores
coach/              a saved game and a lawn on which the coach is easily wrong or slow
"""

import csv
import json
from pathlib import Path


def _text(name):
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


SCORES = list(csv.DictReader(_text("scoring.tsv").splitlines(), delimiter="\t"))
TYPED_HANDS = json.loads(_text("typed_hands.json"))
SECOND_PUSH = Path(__file__).parent / "coach" / "review_misses_second_push.json"
HARD_LAWNS = {
    "ten beds": _text("coach/ten_beds.txt"),
    "15 by 15, nine beds": "\n".join(
        ["R......R......R", *["." * 15] * 6, "W..W...O......W", *["." * 15] * 6, "R......W......R"]
    ),
    "15 by 15, many beds": "\n".join(["RW.RW.RW.RW.RW.", "W.RW.RW.RW.RW.R"] * 7 + ["." * 14 + "O"]),
}
PLAYTHROUGHS = [json.loads(line) for line in _text("playthroughs.jsonl").splitlines()]
