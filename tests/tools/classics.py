"""Makes the exercise files and the picture of notebook 08: `python -m tests.tools.classics`."""

import re
from pathlib import Path

import nbformat

from tablegames import checks, lessons
from tablegames.drawing import palette, shapes
from tablegames.drawing.svg import to_svg
from tablegames.scenes.sizes import paper
from tests.tools.student_copy import NOTEBOOKS

FOLDER = Path(checks.__file__).parent / "exercises" / "classics"


def _stairs(rng, size):
    top = rng.randint(size, 2 * size)
    return top, [step for step in range(1, top) if rng.random() < 0.2]


def _payment(rng, size):
    return sorted(rng.sample(range(1, size + 3), 1 + size // 3)), rng.randint(0, 3 * size)


def _words(rng, size):
    return tuple("".join(rng.choices("abcd", k=rng.randint(size // 2, size))) for _ in "ab")


# For each, its inputs, and one that a plain recursion cannot manage.
_INPUTS = {
    "stairs": (_stairs, (55, [7, 20, 21, 40])),
    "ways to pay": (_payment, ([1, 2, 3, 4, 5, 10, 20, 50], 90)),
    "common subsequence": (
        _words,
        (
            "cabdacbbdcadcdabbacdbdcaadbcbcadcabddbaccdbaacdbabcdcbda",
            "bdcaabcdcbdaacbddcabcadbbdacabdccdabdbcaadcbbacdcadbdcab",
        ),
    ),
}
_INPUTS["common letters"] = _INPUTS["common subsequence"]


def any_longest(answer, right, a, b):
    for word in (a, b):
        letters = iter(word)
        if not all(letter in letters for letter in answer):
            return f"Those letters do not come in {word!r} in that order."
    return len(answer) == len(right) or f"There is a longer one, of length {len(right)}."


def exercises():
    """Each by its file's name. The solutions are those of the notebook."""
    cells = nbformat.read(NOTEBOOKS / "solutions/08_the_classics.ipynb", as_version=4).cells
    for cell in cells:
        if asked := re.search(r'^check\("(.*)", (\w+)\)', cell.source, re.MULTILINE):
            name, function = asked.groups()
            names, (inputs, heavy) = {}, _INPUTS[name]
            exec(cell.source[: asked.start()], names)
            judge = any_longest if name == "common letters" else None
            made = lessons.exercise(name, names[function], inputs, heavy=heavy, judge=judge)
            yield f"{function}.json", made


def _paths():
    drawn = [paper(660, 170)]
    for left, steps in ((20, "rrrdd"), (240, "rdrdr"), (460, "ddrrr")):
        for row, column in ((row, column) for row in range(3) for column in range(4)):
            field = left + 45 * column, 18 + 45 * row, 45, 45
            drawn.append(shapes.Rect(*field, palette.PALE_GREEN, palette.GREEN, 1))
        points = [
            (left + 22.5 + 45 * steps[:taken].count("r"), 40.5 + 45 * steps[:taken].count("d"))
            for taken in range(len(steps) + 1)
        ]
        drawn.append(shapes.Path(shapes.polyline(points), "", palette.SOFT_INK, 7))
        drawn.append(shapes.circle(*points[0], 12, palette.SOFT_INK))
        drawn.append(shapes.Path(shapes.star(*points[-1], 18, 8), palette.GOLD, palette.INK))
    return shapes.Scene(660, 170, drawn)


if __name__ == "__main__":
    from tests.browser.harness import chromium
    from tests.tools.pictures import PICTURES, svg_to_png

    FOLDER.mkdir(exist_ok=True)
    for file, exercise in exercises():
        exercise.save(FOLDER / file)
    with chromium() as browser:
        (PICTURES / "paths.png").write_bytes(svg_to_png(browser.new_page(), to_svg(_paths())))
