"""Whose each file is: known from the platform's id in its name, or from its folder."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from tablegames.marking.files import File, PassedOver, printable, shown
from tablegames.marking.notebooks import checks_in

# The user's id may be an anonymous one, and a text that was typed in has no file's id.
_CANVAS = re.compile(r"(\D*?)_(?:LATE_)?(\d+|(?<=^anon_)\w{5})_(?:(\d{3,})_|(?=text\.html$))(.+)")
_MOODLE = re.compile(r"((.+?)_(\d+)_assignsubmission_)(?:file|onlinetext)_?(.*)")
_BLACKBOARD = re.compile(r"(.+)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)")
_TEAMS = re.compile(r"(?:.*/)?(Submitted|Working) files/([^/]+)/([^/]+)/(?:Version (\d+)/)?(.+)")
_UPLOADED_AGAIN = re.compile(r"-\d+(?=\.\w+$)")  # what Canvas adds to a name that it has seen
_RECEIPT = PurePosixPath("the receipt")
_MOST_VERSIONS = 3  # of one notebook in a student's folder. With more, the folder is a class's


@dataclass
class HandIn:
    student: str
    platform: str = ""
    id: str = ""  # the student's, on the platform
    page: str = ""  # the name under which the platform takes feedback back
    files: dict[PurePosixPath, File] = field(default_factory=dict)  # by the student's own names
    older: list[File] = field(default_factory=list)  # versions and drafts


class _Upload(NamedTuple):
    owner: HandIn
    name: PurePosixPath
    version: int = 0  # below 0 for a draft
    of: str = ""  # what has that version: one file, an assignment, or all of the hand-in


def by_student(files: list[File], passed_over: PassedOver) -> list[HandIn]:
    """Receipts, and drafts of students who handed nothing in, are added to `passed_over`."""
    uploads: dict[tuple[str, str], list[tuple[_Upload, File]]] = defaultdict(list)
    unowned = []
    parts = {part for file in files for part in file.place.parts}
    # A file's id is its own. Where numbers repeat, they are a year or a week.
    ids = Counter(found[3] for found in map(_CANVAS.fullmatch, parts) if found and found[3])
    titled = [found[1] for found in map(_BLACKBOARD.fullmatch, parts) if found]
    title = os.path.commonprefix(titled)  # noqa: RUF071 (these are no paths)
    for file in files:
        if not (upload := _upload(file.place, ids, title.rfind("_") + 1)):
            unowned.append(file)
        else:
            uploads[upload.owner.student, upload.owner.id].append((upload, file))
    for own in uploads.values():
        if handed_in := [each for each in own if each[0].name != _RECEIPT]:  # else it may be all
            passed_over["a receipt"] += [file.place for each, file in own if each.name == _RECEIPT]
            own[:] = handed_in
    hand_ins = [*map(_latest, uploads.values()), *_by_folder(unowned, 0, passed_over)]
    for drafts in [each.older for each in hand_ins if not each.files]:
        passed_over["a draft, never handed in"] += [file.place for file in drafts]
    hand_ins = [each for each in hand_ins if each.files]
    namesakes = Counter(each.student for each in hand_ins)
    for each in hand_ins:
        if namesakes[each.student] > 1:
            each.student += f" ({each.id or shown(next(iter(each.files.values())).place)})"
    return sorted(hand_ins, key=lambda each: each.student.casefold())


def _upload(place: PurePosixPath, canvas_ids: Counter[str], title_length: int) -> _Upload | None:
    if found := _TEAMS.fullmatch(place.as_posix()):
        state, student, assignment, number, name = found.groups("0")
        version = int(number) if state == "Submitted" else -1
        owner = HandIn(printable(student), "Teams", student)
        return _Upload(owner, PurePosixPath(assignment, name), version, assignment)
    for depth, part in enumerate(place.parts, start=1):
        below = place.parts[depth:]
        if found := _MOODLE.fullmatch(part):
            owner = HandIn(
                printable(found[2]), "Moodle", found[3], f"{found[1]}file_/feedback.html"
            )
            return _Upload(owner, PurePosixPath(found[4], *below))
        if found := _BLACKBOARD.fullmatch(part):
            owner = HandIn(printable(found[1][title_length:]), "Blackboard", found[1])
            attempt = int(found[2].replace("-", ""))
            return _Upload(owner, PurePosixPath(found[3] or _RECEIPT, *below), attempt)
        if (found := _CANVAS.fullmatch(part)) and canvas_ids[found[3]] <= 1:
            student, user, file, name = found.groups("0")
            page = f"{student}_{user}_{file}_feedback.html"
            owner = HandIn(printable(student or user), "Canvas", user, page)
            return _Upload(owner, PurePosixPath(name, *below), int(file), part)
    return None


def _latest(uploads: list[tuple[_Upload, File]]) -> HandIn:
    uploads.sort(key=lambda each: -each[0].version)
    hand_in, newest = uploads[0][0].owner, dict[str, int]()
    for (_, name, version, of), file in uploads:
        if version < newest.setdefault(of, max(version, 0)):
            hand_in.older.append(file)
            continue
        if hand_in.platform == "Canvas" and file.content is not None and len(name.parts) == 1:
            first_name = name.with_name(_UPLOADED_AGAIN.sub("", name.name))
            if hand_in.files.setdefault(first_name, file) is file and first_name == name:
                continue
        while name in hand_in.files:
            name = name.with_name(f"_{name.name}")
        hand_in.files[name] = file
    return hand_in


def _by_folder(files: list[File], depth: int, passed_over: PassedOver) -> Iterator[HandIn]:
    """The hand-ins in a class's folder. A loose file is nobody's but its own."""
    folders: dict[PurePosixPath, list[File]] = defaultdict(list)
    loose: list[File] = []
    for file in files:
        parts = file.place.parts
        (folders[PurePosixPath(*parts[: depth + 1])] if parts[depth + 1 :] else loose).append(file)
    for folder, within in folders.items():
        is_a_wrapper = len(folders) == 1 and len(_notebooks(within)) > 1
        if is_a_wrapper or _is_a_class(within, depth + 1):
            yield from _by_folder(within, depth + 1, passed_over)
        else:
            student = printable(folder.name.removesuffix(".zip"))
            yield HandIn(student, files={each.place.relative_to(folder): each for each in within})
    for file in loose:
        if file.cells is None and file.place.suffix.lower() == ".csv":
            passed_over["a spreadsheet"].append(file.place)
        else:
            yield HandIn(printable(file.place.stem), files={PurePosixPath(file.place.name): file})


def _notebooks(files: list[File]) -> list[File]:
    return [file for file in files if file.cells]


def _is_a_class(files: list[File], depth: int) -> bool:
    """Whether a folder has copies of one notebook that need not be one student's versions.

    In doubt it is a class's: two rows for one student can be seen, and a classmate's mark cannot.
    """
    copies: dict[object, list[PurePosixPath]] = defaultdict(list)
    for file in _notebooks(files):
        sources = [cell.source for cell in file.cells or ()]
        checked = frozenset(given for source in sources for given, _ in checks_in(source))
        copies[checked or sources[0]].append(file.place)
    for places in copies.values():
        sub_folders = {place.parts[depth] for place in places if place.parts[depth + 1 :]}
        stems = sorted(re.sub(r"\d+$", "", place.stem.casefold()) or place.stem for place in places)
        are_named_alike = all(stem.startswith(stems[0]) for stem in stems)
        if len(places) > _MOST_VERSIONS or len(sub_folders) > 1 or not are_named_alike:
            return True
    return False
