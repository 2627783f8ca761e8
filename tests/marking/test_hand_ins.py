"""No hand-in vanishes."""

import pytest

from tablegames import UnreadableError
from tablegames.marking import folders, hand_ins
from tablegames.marking.folders import without_a_row
from tablegames.marking.hand_ins import find_hand_ins
from tests.marking.handing_in import HAND, notebook, put, zipped

NOTEBOOK = notebook(HAND)
DOWNLOAD = {
    "submissions/aa_03.ipynb": NOTEBOOK,
    "submissions/bb_03.txt": NOTEBOOK,
    "submissions/cc_03.pdf": b"%PDF\xff",
    "submissions/dd.zip": zipped({"03.ipynb": NOTEBOOK, "a.png": b"", "__MACOSX/._03.ipynb": b""}),
    "submissions/ee.py": HAND.encode(),
}


def faults(path):
    return {str(each.place): each.fault for each in find_hand_ins(path).hand_ins}


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_platforms_download(tmp_path, is_zipped):
    put(tmp_path, {"all.ZIP": zipped(DOWNLOAD)} if is_zipped else DOWNLOAD)
    path = tmp_path / "all.ZIP" if is_zipped else tmp_path
    assert faults(path) == {
        "submissions/aa_03.ipynb": "",
        "submissions/bb_03.txt": "",
        "submissions/cc_03.pdf": "not a notebook",
        "submissions/dd.zip/03.ipynb": "",
        "submissions/ee.py": "not a notebook",
    }
    assert list(without_a_row(find_hand_ins(path).passed_over)) == [
        "1 passed over (hidden, or made by the system): submissions/dd.zip/__MACOSX/._03.ipynb",
        "1 passed over (no notebook, but beside one): submissions/dd.zip/a.png",
    ]


def test_each_file_has_a_row_or_is_counted(tmp_path):
    files = {
        "Ada/03.ipynb": NOTEBOOK,
        "Ada/cut.ipynb": NOTEBOOK[:50],
        "Ada/late.txt": b"Sorry",
        "Ada/.ipynb_checkpoints/03-checkpoint.ipynb": NOTEBOOK,
        "Bo/answer.docx": zipped({"word/document.xml": b""}),
        "marks.csv": b"",
        "pages/Ada.html": b"",
    }
    (put(tmp_path, files) / "Cy").mkdir()
    (tmp_path / "Di").symlink_to(tmp_path / "Ada")
    rows, passed_over = find_hand_ins(tmp_path, [tmp_path / "pages"])
    counted = [str(place) for places in passed_over.values() for place in places]
    assert [str(row.place) for row in rows] == [
        "Ada/03.ipynb",
        "Ada/cut.ipynb",
        "Bo/answer.docx",
        "Di",
    ]
    assert sorted(counted) == ["Ada/.ipynb_checkpoints", "Ada/late.txt", "Cy", "marks.csv", "pages"]


def test_a_bad_zip_costs_only_its_own_row(tmp_path, monkeypatch):
    monkeypatch.setattr(hand_ins, "MOST_MB_A_ZIP", 2)
    monkeypatch.setattr(hand_ins, "LARGEST_FILE_MB", 1)
    whole = zipped({"03.ipynb": NOTEBOOK})
    deep = zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": whole})})})
    locked = bytearray(whole)
    locked[whole.rindex(b"PK\1\2") + 8] |= 1
    files = {
        "cut.zip": (whole[:-30], "cut off"),
        "damaged.zip": (whole[:45] + b"\0" * 20 + whole[65:], "damaged"),
        "deep.zip": (deep, "more than 3 ZIPs"),
        "empty.zip": (zipped({}), "0 files"),
        "huge.zip": (zipped({"03.ipynb": b" " * 2**22}), "more than 2 MB when unpacked"),
        "large.zip": (zipped({"03.ipynb": b" " * (2**20 + 1)}), "larger than 1 MB"),
        "locked.zip": (bytes(locked), "needs a password"),
        "many.zip": (zipped({str(n): b"" for n in range(1001)}), "1,001 files"),
    }
    found = faults(put(tmp_path, {name: content for name, (content, _) in files.items()}))
    for fault, (_, words) in zip(found.values(), files.values(), strict=True):
        assert words in fault


def test_too_many_files_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "MOST_FILES", 4)
    with pytest.raises(UnreadableError, match="more than 4 files"):
        find_hand_ins(put(tmp_path, DOWNLOAD))
