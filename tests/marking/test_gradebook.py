"""A filled-in copy differs from the platform's sheet in the marks alone."""

import csv
import io

import pytest

from tablegames import UnreadableError
from tablegames.marking.gradebook import Gradebook
from tablegames.marking.hand_ins import HandIn
from tablegames.marking.report import Row
from tests.marking.handing_in import CASES, put

CANVAS, MOODLE = (
    (CASES.parent / "platforms" / f"{name}.csv").read_text("utf-8-sig")
    for name in ("canvas", "moodle")
)
NORWEGIAN = {"Participant": "Deltaker", "Maximum Grade": "Maks", "Grade": "Karakter"}


def cells(text, delimiter=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def saved_again(text, delimiter):
    out = io.StringIO()
    rows = cells(text.replace(".00", "") if delimiter == ";" else text)
    csv.writer(out, delimiter=delimiter).writerows([*rows, [""] * len(rows[0])])
    return out.getvalue()


def book(tmp_path, content, column=None):
    return Gradebook(put(tmp_path, {"sheet.csv": content}) / "sheet.csv", column)


def translated(text):
    for english, norwegian in NORWEGIAN.items():
        text = text.replace(english, norwegian)
    return text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize(("delimiter", "mark"), [(",", "3.75"), (";", "3,75"), ("\t", "3.75")])
@pytest.mark.parametrize(
    ("text", "column", "student", "place"),
    [
        (CANVAS, "homew", "102", (3, 6)),
        (MOODLE, None, "502", (2, 3)),
        (translated(MOODLE), None, "502", (2, 3)),
        (MOODLE.replace(",,10.00", ",10.00,10.00"), "Grade", "502", (2, 3)),
    ],
    ids=["Canvas", "Moodle", "translated", "marked before"],
)
def test_only_the_mark_changes(tmp_path, text, column, student, place, delimiter, mark, encoding):
    text = saved_again(text, delimiter)
    sheet = book(tmp_path, text.encode(encoding), column)
    row = Row(HandIn("O'Bb", sheet.platform, student), points=1.5, out_of=4)
    wanted = cells(text, delimiter)
    wanted[place[0]][place[1]] = mark
    assert cells(sheet.filled_in([row]).decode(encoding), delimiter) == wanted


def test_points_are_not_scaled_where_there_is_no_maximum(tmp_path):
    sheet = book(tmp_path, CANVAS.replace("10.00", "").encode(), "Homework")
    filled = sheet.filled_in([Row(HandIn("Aa", "Canvas", "101"), points=1.5, out_of=4)])
    assert cells(filled.decode())[2][6] == "1.50"


@pytest.mark.parametrize(("maximum", "mark"), [("1,000.00", "375.00"), ("1.000,00", "375,00")])
def test_a_maximum_in_the_thousands(tmp_path, maximum, mark):
    sheet = book(tmp_path, CANVAS.replace("10.00", f'"{maximum}"').encode(), "Homework")
    filled = sheet.filled_in([Row(HandIn("Aa", "Canvas", "101"), points=1.5, out_of=4)])
    assert cells(filled.decode())[2][6] == mark


@pytest.mark.parametrize(
    ("text", "column", "maximum"), [(CANVAS, "Home", '"1,000"'), (MOODLE, "Grade", '"Fail\nPass"')]
)
def test_a_maximum_that_is_no_plain_number_is_refused(tmp_path, text, column, maximum):
    with pytest.raises(UnreadableError, match="no one plain number as its maximum"):
        book(tmp_path, text.replace("10.00", maximum).encode(), column)


def test_a_whole_name_is_chosen_though_another_begins_with_it(tmp_path):
    text = CANVAS.replace("Quiz 1", "Homework 20").encode()
    assert book(tmp_path, text, "homework 2").column == "Homework 2 (7002)"


@pytest.mark.parametrize("column", [None, "", "Exam", "Current", "ID"])
def test_a_choice_of_columns_is_listed(tmp_path, column):
    with pytest.raises(UnreadableError, match=r"Quiz 1 \(7001\)\n +Homework 2 \(7002\)$"):
        book(tmp_path, CANVAS.encode(), column)


@pytest.mark.parametrize("content", [b"", b"PK\3\4\0", b"a,b,c\n1,2,3", CANVAS.encode("utf-16")])
def test_another_kind_of_file_is_named(tmp_path, content):
    with pytest.raises(UnreadableError, match="CSV"):
        book(tmp_path, content)
