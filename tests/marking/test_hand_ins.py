"""No hand-in vanishes, and each file is its own student's."""

import gzip
import io
import tarfile
import unicodedata

import pytest

from tablegames import UnreadableError
from tablegames.marking import files
from tablegames.marking.files import read_files
from tablegames.marking.hand_ins import by_student
from tests.marking.handing_in import HAND, notebook, put, zipped

NOTEBOOK = notebook(HAND)
ATTEMPT = "Week_2_{}_attempt_2026-12-0{}-09-15-00{}"
TEAMS = "Student Work/{} files/{}/Week 2/{}"
LAYOUTS = {
    "Canvas": ["aa_101_9001_03.ipynb", "aa_101_9002_helper.py", "bb_LATE_102_9003_03.ipynb"],
    "Moodle": [
        "aa_501_assignsubmission_file/03.ipynb",
        "aa_501_assignsubmission_file/helper.py",
        "bb_502_assignsubmission_file_/03.ipynb",
    ],
    "flat Moodle": [
        "aa_501_assignsubmission_file_03.ipynb",
        "aa_501_assignsubmission_file_helper.py",
        "bb_502_assignsubmission_file_03.ipynb",
    ],
    "Blackboard": [
        ATTEMPT.format("aa", 1, "_03.ipynb"),
        ATTEMPT.format("aa", 1, "_helper.py"),
        ATTEMPT.format("aa", 1, ".txt"),
        ATTEMPT.format("bb", 2, "_03.ipynb"),
    ],
    "Teams": [
        TEAMS.format("Submitted", "aa", "Version 1/03.ipynb"),
        TEAMS.format("Submitted", "aa", "Version 1/helper.py"),
        TEAMS.format("Submitted", "bb", "Version 1/03.ipynb"),
        TEAMS.format("Working", "cc", "03.ipynb"),
    ],
    "folders": ["aa/03.ipynb", "aa/helper.py", "bb/03.ipynb"],
    "two classes": ["7a/aa/03.ipynb", "7a/aa/helper.py", "7a/bb/03.ipynb", "7b/x.csv/.hidden"],
}


def found(path):
    return {each.student: each for each in by_student(*read_files(path))}


def names(path):
    return {name: sorted(f.name for f in each.files) for name, each in found(path).items()}


def class_of(*places):
    return {place: NOTEBOOK if place.endswith(".ipynb") else place.encode() for place in places}


@pytest.mark.parametrize("top", ["", "download/", "zip"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_row_is_a_student_with_their_own_files_under_their_own_names(tmp_path, layout, top):
    download = class_of(*(f"{top.removesuffix('zip')}{place}" for place in LAYOUTS[layout]))
    path = put(tmp_path, {"all.ZIP": zipped(download)} if top == "zip" else download)
    path = path / "all.ZIP" if top == "zip" else path
    assert names(path) == {"aa": ["03.ipynb", "helper.py"], "bb": ["03.ipynb"]}


@pytest.mark.parametrize(
    "places",
    [
        ["aa.ipynb", "bb.ipynb", "helper.py"],
        ["hw_3_2026_aa.ipynb", "hw_3_2026_bb.ipynb", "hw_3_2026_helper.py"],
        ["Monday/aa.ipynb", "Monday/bb.ipynb", "Tuesday/hw_cc.ipynb", "Tuesday/hw_dd.ipynb"],
        ["aa_1_101_hw.ipynb", "bb_1_102_hw.ipynb"],
        ["in/aa.ipynb", "in/bb.ipynb", "in/helper.py", "mine.ipynb"],
        [*(f"7a/{name}.ipynb" for name in "abcd"), "7a/helper.py", "7b/e.ipynb"],
    ],
)
def test_lying_beside_a_notebook_makes_no_file_its_own(tmp_path, places):
    hand_ins = found(put(tmp_path, class_of(*places, "marks.csv")))
    assert [len(each.files) for each in hand_ins.values()] == [1] * len(places)


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        (ATTEMPT.format("aa", 1, "_03.ipynb"), ATTEMPT.format("aa", 2, "_final.ipynb")),
        [TEAMS.format("Submitted", "aa", f"Version {n}/03.ipynb") for n in (9, 10)],
        [TEAMS.format(state, "aa", "03.ipynb") for state in ("Working", "Submitted")],
    ],
)
def test_the_latest_version_is_marked(tmp_path, older, newer):
    (hand_in,) = found(put(tmp_path, class_of(older, newer))).values()
    assert [str(file.place) for file in (*hand_in.files.values(), *hand_in.older)] == [newer, older]


@pytest.mark.parametrize(
    "places",
    [
        ["aa_101_9001_hw.ipynb", "aa_101_9002_hw-1.ipynb", "aa_101_text.html"],
        ["anon_aB3xZ_9001_hw.ipynb", "anon_aB3xZ_9002_helper.py"],
        ["_101_9001_hw.ipynb", "_101_9002_helper.py"],
        ["aa/03.ipynb", "aa/03 (1).ipynb", "aa/old/03-Copy1.ipynb"],
        ["aa/hw_v1.ipynb", "aa/hw_v2.ipynb"],
        [ATTEMPT.format("aa", 1, ".txt")],
    ],
)
def test_all_that_one_student_handed_in_together_counts(tmp_path, places):
    hand_ins = found(put(tmp_path, class_of(*places, "bb/03.ipynb")))
    assert sorted(len(each.files) for each in hand_ins.values()) == [1, len(places)]


def test_namesakes_are_told_apart(tmp_path):
    put(tmp_path, class_of("aa_101_9001_03.ipynb", "aa_102_9002_03.ipynb"))
    assert list(found(tmp_path)) == ["aa (101)", "aa (102)"]


def test_a_helper_that_canvas_renamed_has_its_first_name_too(tmp_path):
    put(tmp_path, class_of("aa_101_9001_helper.py", "aa_101_9002_helper-2.py"))
    contents = {str(name): file.content for name, file in found(tmp_path)["aa"].files.items()}
    assert contents["helper.py"] == b"aa_101_9002_helper-2.py"


def tarred(mode):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode=mode) as archive:
        member, link = tarfile.TarInfo("./../03.ipynb"), tarfile.TarInfo("link.py")
        member.size, link.type, link.linkname = len(NOTEBOOK), tarfile.SYMTYPE, __file__
        archive.addfile(member, io.BytesIO(NOTEBOOK))
        archive.addfile(link)
    return content.getvalue()


def test_archives_are_opened_and_no_name_or_link_leads_out(tmp_path):
    packed = {"a.tar": tarred("w"), "b.tar.gz": tarred("w:gz"), "c.TXZ": tarred("w:xz")}
    packed |= {"d.ipynb.gz": gzip.compress(NOTEBOOK), "e.zip": zipped({r"..\03.ipynb": NOTEBOOK})}
    (put(tmp_path, packed) / "link.py").symlink_to(__file__)
    read, _ = read_files(tmp_path)
    assert [file.place.parts[0] for file in read if file.cells] == list(packed)
    assert not any(file.content or ".." in file.place.parts for file in read)


@pytest.mark.parametrize("encoding", ["utf-8", "cp850", "mac"])
def test_names_keep_their_letters_however_the_zip_was_made(tmp_path, encoding):
    name = "Åse Ærø"
    raw = (
        unicodedata.normalize("NFD", name).encode() if encoding == "mac" else name.encode(encoding)
    )
    content = zipped({f"{'#' * len(raw)}/03.ipynb": NOTEBOOK}).replace(b"#" * len(raw), raw)
    assert list(found(put(tmp_path, {"all.zip": content}) / "all.zip")) == [name]


def test_each_file_is_somebodys_or_is_counted(tmp_path):
    places = ["Ada/03.ipynb", "Ada/late.txt", "Ada/.ipynb_checkpoints/03.ipynb", "Bo/answer.docx"]
    (put(tmp_path, class_of(*places, "marks.csv", "pages/Ada.html")) / "Cy").mkdir()
    (tmp_path / "Di").symlink_to(tmp_path / "Ada")
    read, passed_over = read_files(tmp_path, [tmp_path / "pages"])
    owned = [str(f.place) for each in by_student(read, passed_over) for f in each.files.values()]
    assert owned == ["Ada/03.ipynb", "Ada/late.txt", "Bo/answer.docx", "Di"]
    counted = [str(place) for places in passed_over.values() for place in places]
    assert sorted(counted) == ["Ada/.ipynb_checkpoints", "Cy", "marks.csv", "pages"]


def test_a_bad_zip_costs_only_its_own_row(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MOST_MB_UNPACKED", 2)
    monkeypatch.setattr(files, "LARGEST_FILE_MB", 1)
    whole = zipped({"03.ipynb": NOTEBOOK})
    deep = zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": whole})})})
    locked = bytearray(whole)
    locked[whole.rindex(b"PK\1\2") + 8] |= 1
    bad = {
        "cut.tgz": (tarred("w:gz")[:60], "cut off"),
        "cut.zip": (whole[:-30], "cut off"),
        "damaged.zip": (whole[:45] + b"\0" * 20 + whole[65:], "damaged"),
        "deep.zip": (deep, "more than 3 archives"),
        "empty.zip": (zipped({}), "it is empty"),
        "huge.zip": (zipped({"03.ipynb": b" " * 2**22}), "more than 2 MB when unpacked"),
        "large.zip": (zipped({"03.ipynb": b" " * (2**20 + 1)}), "larger than 1 MB"),
        "locked.zip": (bytes(locked), "needs a password"),
        "many.zip": (zipped({str(n): b"" for n in range(1001)}), "more than 1,000 files"),
    }
    read, _ = read_files(put(tmp_path, {name: content for name, (content, _) in bad.items()}))
    for file, (_, words) in zip(read, bad.values(), strict=True):
        assert words in file.fault


def test_too_many_files_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MOST_FILES", 2)
    with pytest.raises(UnreadableError, match="more than 2 files"):
        read_files(put(tmp_path, class_of(*LAYOUTS["Canvas"])))
