"""A page of feedback for each hand-in, which stands alone and prints well."""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from tablegames.core.words import capital, counted, shortened, with_code
from tablegames.drawing import palette
from tablegames.marking.marks import UNTOUCHED, Mark, Marked
from tablegames.marking.syllabus import ANSWER_NAMES
from tablegames.matches.autosave import write_atomically

_LONGEST_NAME = 150  # bytes
_MOST_LINES, _LONGEST_LINE = 60, 200  # of a student's code
_STYLE = f"""
body {{ font: 16px/1.45 {palette.FONT}; color: {palette.INK}; background: white;
  max-width: 44em; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }}
h1 {{ font-size: 1.4em; margin: 0 }}
h2 {{ font-size: 1.05em; margin: 0 }}
p, pre, li {{ margin: 0.3em 0 }}
pre {{ white-space: pre-wrap; padding-left: 1em }}
img {{ max-width: 100%; max-height: 22em; margin-top: 0.3em }}
section {{ border-left: 6px solid {palette.LINE}; padding: 0.1em 0.8em; margin: 1em 0;
  break-inside: avoid }}
.right {{ border-color: {palette.GREEN} }}
.wrong {{ border-color: {palette.RED} }}
@page {{ margin: 2cm }}
@media print {{ body {{ font-size: 11pt; margin: 0 }} }}
"""


def write_feedback(rows: Sequence[Marked], folder: Path) -> None:
    taken: set[str] = set()
    for row in rows:
        words = re.sub(r"[^\w -]+", "_", row.name.removesuffix(".ipynb"))
        stem = name = words.encode()[:_LONGEST_NAME].decode(errors="ignore").strip()
        copies = 1
        while name.casefold() in taken:
            copies += 1
            name = f"{stem} ({copies})"
        taken.add(name.casefold())
        page = "\n".join(_page(row))
        write_atomically(folder / f"{name} feedback.html", page.encode(errors="replace"))


def _page(row: Marked) -> Iterator[str]:
    yield '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width">'
    yield f"<title>{escape(row.name)}</title>\n<style>{_STYLE}</style>"
    yield f"<h1>{escape(row.name)}</h1>"
    if row.marks:
        yield f"<p>{row.passed} of {counted(len(row.marks), 'exercise')} right.</p>"
    for remark in row.general_remarks():
        yield f"<p>Note: {escape(remark)}.</p>"
    for name, mark in row.marks.items():
        yield from _exercise(name, mark, name in row.showed_right)
    if row.troubles:
        yield "<section><h2>Cells that went wrong</h2>"
        yield "<p>Only cells with code are counted, from the top of the notebook.</p>"
        for cell, failure, line in row.troubles:
            yield f"<p>Cell {cell + 1} {escape(failure.reason)}.</p>"
            if line:
                yield f"<pre>{escape(line)}</pre>"
        yield "</section>"
    yield "</html>\n"


def _exercise(name: str, mark: Mark, showed_right: bool) -> Iterator[str]:
    title = escape(capital(name))
    if mark == UNTOUCHED:
        yield f"<section><h2>{title}: not attempted</h2></section>"
        return
    look, result = ("right", "right") if mark.passed else ("wrong", "not right")
    yield f'<section class="{look}"><h2>{title}: {result}</h2>'
    if showed_right and not mark.passed:
        yield "<p>Your notebook showed “Right!”, but this is what happened when it was marked.</p>"
        if name not in ANSWER_NAMES:
            yield "<p>Your teacher’s copy of the exercise may have other inputs than yours.</p>"
    text = mark.text.removeprefix("Not yet. ").removeprefix("Right! ")
    yield from (f"<p>{with_code(line)}</p>" for line in text.splitlines())
    if mark.svg:
        # As an image, in which no script can run: it comes from the student's process.
        picture = b64encode(mark.svg.encode(errors="replace")).decode()
        words = escape(
            f"The input {mark.hand}, with a right answer" if mark.hand else "The layouts"
        )
        yield f'<img alt="{words}" src="data:image/svg+xml;base64,{picture}">'
    for heading, code in (
        ("Your code:", "" if mark.passed else "\n\n".join(map(_numbered, mark.code))),
        ("It printed:", mark.printed.rstrip()),
        ("Try it:", mark.call),
    ):
        if code:
            yield f"<p>{heading}</p><pre>{escape(code)}</pre>"
    yield "</section>"


def _numbered(code: str) -> str:
    """A verdict names lines by their numbers."""
    lines = [f"{number:2}  {line}" for number, line in enumerate(code.splitlines(), start=1)]
    shown = [shortened(line, _LONGEST_LINE) for line in lines[:_MOST_LINES]]
    return "\n".join(shown if len(shown) == len(lines) else [*shown, "…"])
