"""Cuts a watched run into slides, each with its words, its picture and its line."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from numbers import Number
from typing import Any, NamedTuple

from tablegames.core.reading import plain, quoted
from tablegames.core.words import counted, listed, shortened
from tablegames.stepper.looks import number_text
from tablegames.stepper.watch.faults import Comparison, Oddity, oddities
from tablegames.stepper.watch.filling import Read, Step, is_same
from tablegames.stepper.watch.grid import CellGrid, Shot
from tablegames.stepper.watch.rewriting import GAP, Site
from tablegames.stepper.watch.walking import walk_back
from tablegames.stepper.watch.watched import WatchedRun

_MOST_LISTED = 5


class Slide(NamedTuple):
    text: str
    shot: Shot
    site: Site | None = None
    answer: Any = None  # if the text is a question


class Slides:
    """Slide 0 is the table as it was made. Then come the steps, the walk back and the result."""

    def __init__(self, run: WatchedRun, grid: CellGrid, against: WatchedRun | None) -> None:
        self._run, self._grid, self._against, self._name = run, grid, against, grid.name
        self._filling, self._steps = run.filling, run.filling.steps
        self.walk, self.oddities = walk_back(run.filling), oddities(run.filling)
        self._is_wrong = bool(run.error or (against and not is_same(run.result, against.result)))
        self.first_wrong = self._slip = None
        if against:
            self._comparison = Comparison(run.filling, against.filling, not run.error)
            if self._is_wrong and self._comparison.differing:
                self.first_wrong = self._comparison.differing[0]
                self._slip = self._comparison.first_slip()

    def cut(self, by_rows: bool) -> None:
        def row_of(number: int) -> object:
            step = self._steps[number]
            loops = [each for each in step.touch.guards if getattr(each, "began", 0)]
            lap = loops[0] if loops else step.cell
            return lap if self._grid.is_one_row else self._grid.place(step.cell)[1]

        numbers = range(len(self._steps))
        self._spans = [list(span) for _, span in groupby(numbers, row_of if by_rows else None)]
        self._walk = [] if by_rows else self.walk
        self.last = len(self._spans) + len(self._walk) + 1
        end = self.last if self.first_wrong is not None or self._run.error else 0
        self.first = self._position(self._slip[0]) if self._slip else end

    def _position(self, step: int) -> int:
        spans = enumerate(self._spans, start=1)
        return next((position for position, span in spans if step in span), self.last)

    def step(self, position: int) -> Slide:
        if not position:
            return Slide(self._opening(), self._shot(0))
        if position <= len(self._spans):
            return self._write(self._spans[position - 1])
        if position < self.last:
            return self._walk_back(position - len(self._spans) - 1)
        return self._ending()

    def question(self, position: int) -> Slide | None:
        """What Predict asks before it shows a step, or the last step of a row."""
        if not 0 < position <= len(self._spans):
            return None
        number = self._spans[position - 1][-1]
        step, shot = self._steps[number], self._shot(number)
        text = f"What does the marked line put in `{self._name(step.cell)}`?"
        text += f" It reads {self._reads(step.reads)}." if step.reads else ""
        shot.marks, shot.focus = {"read": step.read, "asked": [step.cell]}, step.cell
        return None if step.value is None else Slide(text, shot, step.touch.site, plain(step.value))

    def _shot(self, number: int) -> Shot:
        """The table just before a step, or at the end."""
        if number == len(self._steps):
            return Shot(self._filling.cells, self._filling.written)
        return Shot(*self._filling.picture(self._steps[number].moment))

    def _reads(self, reads: Sequence[Read]) -> str:
        texts = [f"`{self._name(r.cell)} = {_text(r.value)}`" for r in reads[: _MOST_LISTED + 1]]
        if len(reads) > _MOST_LISTED:
            texts[_MOST_LISTED - 1 :] = [f"{len(reads) - _MOST_LISTED + 1:,} more cells"]
        return listed(texts)

    def _opening(self) -> str:
        filling, grid = self._filling, self._grid
        size = f"{counted(len(grid.rows.keys), 'row')} and " * (not grid.is_one_row)
        size += counted(len(grid.columns.keys), "cell" if grid.is_one_row else "column")
        which = "the cache of " if filling.table.is_cache else ""
        text = f"The table is {which}“{filling.name}”, with {size}."
        if len(filling.names) > 1:
            names = listed(f"“{name}”" for name in filling.names)
            text = f"{names} take turns." if filling.takes_turns else f"The tables are {names}."
        if count := len(self._shot(0).values):
            text += f" It starts with {counted(count, 'value')}, in grey."
        if not self._steps:
            text += " No step writes to it. If an earlier call filled it, run its cell again."
        return text

    def _write(self, span: list[int]) -> Slide:
        steps = [self._steps[number] for number in span]
        step = steps[-1]
        shot = Shot(*self._filling.picture(step.moment + len(step.changed)), focus=step.cell)
        text = f"`{self._name(step.cell)} = {_working(step)}.`"
        text += f" It read {self._reads(step.reads)}." if step.reads else ""
        if len(steps) > 1:
            first = self._name(steps[0].cell)
            text = f"{counted(len(steps), 'write')}, beginning with {first}. The last: {text}"
        shot.marks = {
            "twin": step.changed,
            "read": [cell for each in steps[-500:] for cell in each.read],
            "written": [each.cell for each in steps],
        }
        if self._slip and self._slip[0] in span:
            shot.focus = self._steps[self._slip[0]].cell
            shot.marks["wrong"] = [shot.focus]
        return Slide(text, shot, step.touch.site)

    def _walk_back(self, number: int) -> Slide:
        stop, shot = self._walk[number], self._shot(len(self._steps))
        reads = list({read.cell: read for read in stop.reads}.values())
        shot.path, shot.focus = [each.cell for each in self._walk[: number + 1]], stop.cell
        shot.marks = {"walked": shot.path, "read": [r.cell for r in reads], "here": [stop.cell]}
        text = f"Walk back: it is at {self._name(stop.cell)}"
        text += f", and reads {self._reads(reads)}." if reads else "."
        return Slide(text, shot, reads[-1].site if reads else stop.site)

    def _ending(self) -> Slide:
        run, filling, shot = self._run, self._filling, self._shot(len(self._steps))
        if run.error:
            shot.focus = self._steps[-1].cell if self._steps else None
            return Slide(run.error, shot, run.error_site)
        text, site = f"`{run.name}` returns {quoted(plain(run.result))}.", None
        found = sorted(filling.reads_behind(tuple(filling.log.trail)))
        if self.walk:
            shot.path = shot.marks["walked"] = [stop.cell for stop in self.walk]
            ends = f"from {self._name(shot.path[0])} to {self._name(shot.path[-1])}"
            text += f" The green path is its walk back, {ends}."
        elif reads := [*{r.cell: r for r in found if r.after == len(self._steps)}.values()]:
            shot.marks, shot.focus = {"read": [read.cell for read in reads]}, reads[-1].cell
            text, site = f"{text} For that it read {self._reads(reads)}.", reads[-1].site
        is_all_seen = not (filling.has_unseen_changes or filling.takes_turns)
        if shot.values.keys() - shot.written and is_all_seen:
            text += " No step wrote the grey cells."
        if self.first_wrong is not None:
            shot.marks["wrong"], shot.focus = [self.first_wrong], self.first_wrong
        return Slide(text, shot, site)

    def notes(self) -> list[tuple[str, str]]:
        """Each with its tone: the verdict, what is odd, and what the picture leaves out."""
        filling, name = self._filling, self._filling.name
        notes = self._verdict(self._against) if self._against else []
        for oddity in self.oddities:
            is_a_fault = self._is_wrong or oddity.kind == "shared rows"
            notes.append(("caution" if is_a_fault else "plain", self._odd(oddity)))
        remarks = list(self._grid.misfits)
        if (count := filling.table.namesakes) > 1 and not filling.takes_turns:
            remarks.append(f"{count} different tables are called “{name}”, and this is just one.")
        if filling.has_unseen_changes:
            remarks.append(
                f"“{name}” is also changed in a way that has no step, such as `pop` or `sort`. The "
                "last picture shows how it really ends."
            )
        return notes + [("plain", remark) for remark in remarks]

    def _verdict(self, against: WatchedRun) -> list[tuple[str, str]]:
        run, found, theirs = self._run, self._comparison, f"`{against.name}`"
        if self.first_wrong is not None:
            ending = f"In the end, {run.error}" if run.error else ""
            return [("refusal", text) for text in (self._fault(found, against), ending) if text]
        cells = f"The tables agree in the {counted(len(found.twins), 'cell')} that both have."
        if not found.twins:
            cells = f"The table of {theirs} is of another shape, so no cell was compared."
        elif found.unlike:
            cell, (value, right) = next(iter(found.unlike.items()))
            cells = f"The tables differ in {counted(len(found.unlike), 'cell')}: "
            cells += f"{self._name(cell)} is {_text(value)} here, and {_text(right)} in {theirs}."
        if not self._is_wrong:
            return [("praise", f"Both return {_text(run.result)}. {cells}")]
        results = f"{theirs} returns {_text(against.result)}, and not {_text(run.result)}."
        return [] if run.error else [("refusal", f"{results} {cells}")]

    def _fault(self, found: Comparison, against: WatchedRun) -> str:
        cell = self._steps[self._slip[0]].cell if self._slip else found.differing[0]
        verb, (value, right) = "ends as", found.unlike[cell]
        if self._filling.takes_turns and self._slip:  # such a cell has no end of its own
            one, other = self._steps[self._slip[0]], against.filling.steps[self._slip[1] or 0]
            verb, value, right = "becomes", one.value, other.value
        text = f"{self._name(cell)} {verb} {_text(value)}, but should be {_text(right)}."
        if not self._slip:
            return f"The first wrong cell is never written: {text}"
        text = f"It first goes wrong at step {self._position(self._slip[0])}: {text}"
        if cause := found.cause(*self._slip):
            read, wanted, is_too_early = cause
            text += f" It reads {self._name(read.cell)}{' too early,' if is_too_early else ''}"
            text += f" as {_text(read.value)}, where that should be {_text(wanted)}."
        return text

    def _odd(self, oddity: Oddity) -> str:
        kind, number, cell, detail = oddity
        at = f"By step {self._position(number)},"
        if kind == "shared rows":
            return (
                f"{at} writing {self._name(cell)} changes {detail} rows, because they are all one "
                "list. Make a new list for each row, as in `[[0] * n for _ in range(m)]`."
            )
        if kind == "wrapped":
            return (
                f"{at} an index is {number_text(detail)}. Python counts that from the end, so it "
                f"uses {self._name(cell)}."
            )
        later = self._position(self._filling.writes[cell][0])
        return f"{at} {self._name(cell)} is read as {_text(detail)}. Step {later} first writes it."


def _text(value: Any) -> str:
    value = plain(value)
    if isinstance(value, Iterator):
        return "…"
    return shortened(number_text(value) if isinstance(value, Number) else quoted(value), 40)


def _working(step: Step) -> str:
    """The formula with its values put in, and what it comes to."""
    touch, value = step.touch, _text(step.value)
    site = touch.made_at or touch.site
    is_its_formula = touch.noted and is_same(touch.value, step.value) and step.sources
    working = shortened(_filled_in(site.formula, site, touch.noted), 120) if is_its_formula else ""
    is_only_the_value = working in ("", value, f"({value})", value.replace("−", "-"))
    return value if is_only_the_value else f"{working} = {value}"


def _filled_in(formula: str, site: Site, noted: Any) -> str:
    pieces = formula.split(GAP)
    for place in range(1, len(pieces), 2):
        part = int(pieces[place])
        values = noted.get(part, [])
        if site.parts[part]:
            pieces[place] = _filled_in(site.parts[part], site, noted) if values else ""
        else:
            texts = [*map(_text, values[:8]), *(["…"] if len(values) > 8 else [])]
            texts = [f"({text})" if text.startswith("−") else text for text in texts]
            pieces[place] = ", ".join(texts) or "…"
    return "".join(pieces)
