"""Expected results that were worked out apart from this code.

scoring.tsv         catches with their best scores, on which two other methods agree
typed_hands.json    hands as people type them, with what each means or what its refusal names
playthroughs.jsonl  whole games: each turn's seat, number of legal moves and move, and the scores
"""

import csv
import json
from pathlib import Path


def _text(name):
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


SCORES = list(csv.DictReader(_text("scoring.tsv").splitlines(), delimiter="\t"))
TYPED_HANDS = json.loads(_text("typed_hands.json"))
PLAYTHROUGHS = [json.loads(line) for line in _text("playthroughs.jsonl").splitlines()]
