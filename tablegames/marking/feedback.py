"""A page of feedback for each student, which stands alone and prints well."""

import io
import re
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from html import escape
from pathlib import Path

from tablegames.checks.verdict import NOT_ATTEMPTED
from tablegames.core.errors import UnreadableError
from tablegames.core.words import capital, counted, with_code
from tablegames.drawing import palette
from tablegames.marking.files import unused
from tablegames.marking.report import Row
from tablegames.marking.sheets import check_place, save

_LONGEST_NAME = 150  # bytes
_STYLE = f"""
body {{ font: 16px/1.45 {palette.FONT}; color: {palette.INK}; background: white;
  max-width: 44em; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }}
h1 {{ font-size: 1.4em; margin: 0 }}
h2 {{ font-size: 1.05em; margin: 0 }}
p, pre {{ margin: 0.3em 0; white-space: pre-wrap }}
svg {{ max-height: 22em }}
section {{ margin: 1em 0; break-inside: avoid }}
@page {{ margin: 2cm }}
@media print {{ body {{ font-size: 11pt; margin: 0 }} }}
"""


def check_feedback_place(place: Path) -> None:
    if place.suffix.lower() == ".zip":
        check_place(place, ".zip")
        with suppress(FileNotFoundError, zipfile.BadZipFile), zipfile.ZipFile(place) as earlier:
            if not all(name.endswith("feedback.html") for name in earlier.namelist()):
                raise UnreadableError(f"{place} holds other files, so it is not overwritten.")
        return
    try:
        place.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=place).close()
    except OSError as error:
        raise UnreadableError(f"The folder {place} cannot be written: {error.strerror}.") from None


def write_feedback(rows: Sequence[Row], place: Path) -> None:
    """In a folder; or in a ZIP, under the names that the platform takes back."""
    pages: dict[str, Row] = {}
    for row in rows:
        words = re.sub(r"[^\w -]+", "_", row.hand_in.student)
        pages[unused(words.encode()[:_LONGEST_NAME].decode(errors="ignore").strip(), pages)] = row
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for stem, row in pages.items():
            name, page = f"{stem} feedback.html", "\n".join(_page(row)).encode(errors="replace")
            if place.suffix.lower() == ".zip":
                archive.writestr(row.hand_in.page or name, page)
            else:
                save(place / name, page, keep_the_earlier=False)
    if place.suffix.lower() == ".zip":
        save(place, packed.getvalue())


def _page(row: Row) -> Iterator[str]:
    student = escape(row.hand_in.student)
    yield '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width">'
    yield f"<title>{student}</title>\n<style>{_STYLE}</style>\n<h1>{student}</h1>"
    if row.marks:
        right = f"{row.passed} of {counted(len(row.marks), 'exercise')} right"
        yield f"<p>{right}. Points: {row.points:g} of {row.out_of:g}.</p>"
        yield f"<p>Marked: {escape(', '.join(row.files))}</p>"
    else:
        yield "<p>Nothing was marked.</p>"
    if row.not_opened:
        yield f"<p>Not opened: {escape(', '.join(row.not_opened))}</p>"
    for name, mark in row.marks.items():
        verdict = "" if mark.verdict == NOT_ATTEMPTED else mark.verdict._repr_html_()
        yield f"<section><h2>{escape(capital(name))}: {mark.grade.words}</h2>{verdict}</section>"
    for heading, texts in (
        ("Cells that went wrong", [with_code(f"{capital(each)}.") for each in row.troubles]),
        ("What you wrote in text cells", [*map(escape, row.texts)]),
    ):
        if texts:
            yield f"<section><h2>{heading}</h2><p>{'</p><p>'.join(texts)}</p></section>"
    yield "</html>\n"
