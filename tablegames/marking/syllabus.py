"""What a class was set: the exercises, and the cells as they were handed out."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from tablegames.checks.exercises import EXERCISES, NAMES
from tablegames.checks.saved import ForeignFileError, SavedExercise, read_exercise
from tablegames.core.errors import UnreadableError
from tablegames.marking.hand_ins import read_cells
from tablegames.marking.notebooks import NOTEBOOKS

BEAT_GREEDY = "beat greedy"
ANSWER_NAMES = {name: name.replace(" ", "_") for name in NAMES} | {
    BEAT_GREEDY: "my_hand",
    "few trays": "best_with_trays",
    "recursion": "best",
    "bug hunt": "nearly_best",
    "the table": "table_score",
    "wilds": "with_wilds",
    "walk back": "best_melds",
    "cheek pouch": "pouch",
}

# What a call of `check` is given: the exercise, and the answer if that is a plain name.
_CHECK = re.compile(
    r"""^[^#\n]*check\(\s*(?:exercise\s*=\s*)?r?["']([^"'\n]+)["']\s*,(?:\s*(\w+)\s*\))?""", re.M
)


class Syllabus:
    """The built-in exercises, and those in a teacher's folder."""

    def __init__(self, folder: Path | None = None) -> None:
        self.own: dict[str, SavedExercise] = {}  # by the exercise's name
        self.answer_names = dict(ANSWER_NAMES)  # what the handed-out cells call each answer
        self._by_file: dict[str, SavedExercise] = {}
        self._handed_out: set[str] = set()
        self._set_in_cells: set[str] = set()
        self._set_with: dict[str, set[str]] = {}  # all in the notebook of a teacher's exercise
        own_answers: dict[str, str] = {}
        notebooks = [*NOTEBOOKS.glob("0*.ipynb")]
        if folder:
            self._read(folder)
            notebooks += folder.glob("*.ipynb")
        for path in notebooks:
            cells = [cell.source for cell in read_cells(path.read_bytes()) or ()]
            checked = self.checked_in("\n".join(cells))
            self._handed_out.update(map(_tidied, cells))
            self._set_in_cells.update(checked)
            for name, answer in self._own_answers_in("\n".join(cells)).items():
                own_answers[name] = answer
                self._set_with.setdefault(name, set()).update(checked)
        uses = Counter(own_answers.values())  # a name that two exercises share tells neither
        self.answer_names |= {name: each for name, each in own_answers.items() if uses[each] == 1}

    def _read(self, folder: Path) -> None:
        if not folder.is_dir():
            raise UnreadableError(f"There is no folder {folder}.")
        for path in sorted(filter(Path.is_file, folder.glob("[!.]*"))):
            with suppress(ForeignFileError):
                exercise = read_exercise(path)
                if exercise.name in [*self.own, *EXERCISES, BEAT_GREEDY]:
                    raise UnreadableError(
                        f"{path} is a second exercise called {exercise.name!r}. Keep in that "
                        "folder only the one to mark by."
                    )
                self.own[exercise.name] = self._by_file[_file_name(path)] = exercise
        if not self.own:
            raise UnreadableError(f"{folder} has no file that `lessons.exercise` saved.")

    def teachers(self, exercise: object) -> SavedExercise | None:
        """The teacher's own exercise for what a notebook gives to `check`."""
        if isinstance(exercise, SavedExercise):
            return self.own.get(exercise.name)
        if isinstance(exercise, str) and exercise in ANSWER_NAMES:
            return self.own.get(exercise)
        if isinstance(exercise, str | os.PathLike):
            name = _file_name(exercise)
            as_first_saved = re.sub(r" ?\(\d+\)", "", name)  # a browser saves "coins (1).json"
            return self._by_file.get(name) or self._by_file.get(as_first_saved)
        return None

    def is_handed_out(self, cell: str) -> bool:
        return _tidied(cell) in self._handed_out

    def has_a_cell_for(self, name: str) -> bool:
        return name in self._set_in_cells

    def checked_in(self, cell: str) -> list[str]:
        """The exercises that a cell names in a call of `check`."""
        names = []
        for given, _ in _CHECK.findall(cell):
            if exercise := self.teachers(given):
                names.append(exercise.name)
            elif given in ANSWER_NAMES:
                names.append(given)
        return names

    def _own_answers_in(self, cell: str) -> dict[str, str]:
        """The name that `check` is given for each of the teacher's exercises."""
        calls = [(self.teachers(given), answer) for given, answer in _CHECK.findall(cell)]
        return {exercise.name: answer for exercise, answer in calls if exercise and answer}

    def answered_in(self, cell: str, *, is_sure: bool = False) -> list[str]:
        """The exercises that a cell checks, or whose answer it defines under the usual name."""
        # Only running it shows whether `best = max(...)` or `best = cache(...)` is a function.
        defined = self._defined_in(cell, function="lambda" if is_sure else r"[^\W\d]|\(", hand="")
        return list(dict.fromkeys([*self.checked_in(cell), *defined]))

    def _defined_in(self, cell: str, function: str, hand: str) -> Iterator[str]:
        """By `def`, or by `=` and a value that begins as the pattern for its kind says."""
        for name, answer in self.answer_names.items():
            value = hand if name == BEAT_GREEDY else function
            if re.search(rf"^(def +{answer} *\(|{answer} *= *({value}))", cell, re.M):
                yield name

    def answered_in_text(self, cell: str, exercises: list[str]) -> list[str]:
        """A text may also just speak of an exercise, or quote a function of the same name."""
        checked = self.checked_in(cell)
        if checked and re.search(r"^def \w+\(", cell, re.M):
            return checked
        defined = self._defined_in(cell, function="lambda", hand=r"""[\[("']""")
        return [name for name in defined if name in (*exercises, *checked)]

    def exercises_in(self, cells: list[str]) -> list[str]:
        code = "\n".join(cells)
        checked, taken = {*self.checked_in(code)}, self._own_answers_in(code).values()
        # A name tells nothing if it is another exercise's answer, or in another notebook.
        elsewhere = {name for name, its in self._set_with.items() if checked and not checked & its}
        elsewhere |= {name for name, each in ANSWER_NAMES.items() if each in taken}
        names = [
            name for name in self.answered_in(code) if name in checked or name not in elsewhere
        ]
        own = [name for name in names if name in self.own]
        if own and len(checked - {*own}) <= len(own):
            # In a teacher's own homework, `best` and `stairs` are names like any other.
            were_set = checked.union(own, *(self._set_with.get(name, ()) for name in own))
            return [name for name in names if name in were_set]
        # The lessons define some of the usual names too, and only older copies of 03 want `best`.
        by_chance = {"recursion"} if "few trays" in names else set()
        if set(names) - {"recursion", "wilds"} <= set(ANSWER_NAMES) - {*EXERCISES, BEAT_GREEDY}:
            by_chance = {"recursion", "wilds"}
        return [name for name in names if name not in by_chance or name in checked]


def _file_name(path: str | os.PathLike[str]) -> str:
    """The same on every system. A Windows path may have either kind of slash."""
    return unicodedata.normalize("NFC", PureWindowsPath(path).name).casefold()


def _tidied(cell: str) -> str:
    return "\n".join(line.rstrip() for line in cell.splitlines() if line.strip())
