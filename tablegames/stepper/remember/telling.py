"""A finding about a memory, in words and as a picture."""

from tablegames.core.words import counted, shortened
from tablegames.drawing import palette
from tablegames.drawing.shapes import Group, Path, Rect, Scene, Shape, Text
from tablegames.scenes.sizes import paper
from tablegames.stepper.looks import plain_text
from tablegames.stepper.remember.rows import x_of
from tablegames.stepper.remember.search import Finding, Table, Way

_MARGIN, _TOTALS, _BAND = 12, 104, 62


def sentences(finding: Finding, remembered: str) -> tuple[str, str]:
    """The verdict, and why. `remembered` says in words what a box remembers."""
    table, stage = finding.table, finding.table.rules.stage_name
    if not finding.pair:
        return "Enough!", (
            f"The subproblem: what is the best total up to this {stage}, given {remembered}? "
            f"Your table found the best on all {finding.tried} inputs that were tried."
        )
    one, other = finding.pair
    if finding.verdict == "too much":
        used, needed = finding.boxes
        cost = f" On a large input you fill {used:,} boxes, where {needed:,} would do."
        return "Too much.", (
            "Your table found the best on every input tried. But it keeps these two pasts apart, "
            f"though whatever can follow one can follow the other.{cost * (used > needed)} "
            "Remember less."
        )
    keeps = f"It keeps the one with {one.total}, and forgets the one with {other.total}."
    if one.total == other.total:
        keeps = f"Both have {one.total}, so it may keep either."
    end, best = table.played_on(one), table.played_on(other)
    fate = f"ends with {end.total} at best" if end.place == best.place else "cannot finish"
    return "Too little.", (
        f"These two pasts land in one box. {keeps} But the kept one {fate}, and the forgotten one "
        f"would reach {best.total}. What tells them apart?"
    )


def picture(finding: Finding) -> Scene | None:
    """The two pasts above and below their box, or boxes, and what follows each."""
    if not finding.pair:
        return None
    table, (one, other) = finding.table, finding.pair
    is_loss, cut = finding.verdict == "too little", one.place
    left = min(-222, x_of(0, cut) - 44)
    right = max(160, x_of(len(table.stages) - 1, cut) + 36)
    names = ("Kept", "Forgotten") if is_loss else ("One past", "Another")
    colours = (palette.RED, palette.GREEN) if is_loss else (palette.BLUE, palette.BLUE)
    shapes: list[Shape] = []
    said, y, edges = [], 0.0, []
    for way, name, colour in zip(finding.pair, names, colours, strict=True):
        end = table.played_on(way)
        row, height = table.rules.draw(table.rules, table.given, way.past, end.past, cut)
        height, gain, result = max(height, 50), f"then +{end.total - way.total}", f"= {end.total}"
        if end.place < len(table.stages):
            gain, result = "cannot go on", "stuck"
        label_y, top = (y + 15, y + 32) if way is one else (y + height + 19, y)
        so_far = f"{name}: {counted(way.total, 'point')}"
        shapes += [
            Group(row, 0, top),
            Text(so_far, left + 12, label_y, 20, align="left"),
            Text(gain, 28, label_y, 20, align="left", bold=False),
            Text(result, right + 48, top + height / 2, 30, colour),
        ]
        said.append(f"{so_far}, box “{_label(table, way)}”: {table.rules.spoken(way.past)}.")
        said.append(f"Played on: {table.rules.spoken(end.past)}; {result}.")
        edges.append(top + height if way is one else top)
        y += height + 36 + (_BAND + 40 * (not is_loss)) * (way is one)
    upper, lower = edges
    shapes += _box(_label(table, one), upper + 4, 1) + _box(_label(table, other), lower - 4, -1)
    behind: list[Shape] = [
        Rect(0, -4, right, y + 4, palette.WHITE, radius=8),
        Path(f"M 0 -4 L 0 {y:g}", "", palette.LINE, 3),
    ]
    width, height = right + _TOTALS - left, y + 2 * _MARGIN - 4
    drawn: list[Shape] = [paper(width, height), Group([*behind, *shapes], -left, _MARGIN)]
    return Scene(width, height, drawn, f"The input is {plain_text(table.given)}. {' '.join(said)}")


def _label(table: Table, way: Way) -> str:
    return shortened(plain_text(table.box(way)), 70)


def _box(words: str, edge: float, down: int) -> list[Shape]:
    width, middle = min(360, 40 + 10.5 * len(words)), edge + down * (_BAND / 2 - 2)
    tip = Path(f"M -10 0 L 10 0 L 0 {down * 11} Z", palette.INK)
    return [
        Rect(-width / 2, middle - 17, width, 34, palette.PALE_BLUE, palette.INK, 2.5, 7),
        Text(words, 0, middle, 19, room=width - 14),
        Group([tip], 0, edge),
    ]
