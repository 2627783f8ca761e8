"""What `tablegames site` takes and refuses. tests/browser/test_site.py uses a built site."""

import io
import tarfile

import pytest

from tablegames import UnreadableError
from tablegames.cli.command import main
from tablegames.marking.notebooks import NOTEBOOKS
from tablegames.pyodide.bundle import _CORE, unpack_core
from tablegames.site import building as site
from tablegames.site.handout import publish

NO_PYTHON = None  # notebooks that have no code are not run


def archive(path, top, names=_CORE, version="1.2.3"):
    content = f'var version="{version}"'.encode()
    with tarfile.open(path, "w:bz2" if path.suffix == ".bz2" else "w:gz") as packed:
        for name in [*names, "README.md"]:
            member = tarfile.TarInfo(f"{top}/{name}")
            member.size = len(content)
            packed.addfile(member, io.BytesIO(content))
    return path


@pytest.mark.parametrize(("name", "top"), [("core.tar.bz2", "pyodide"), ("npm.tgz", "package")])
def test_a_release_and_an_npm_archive_give_the_same_core(tmp_path, name, top):
    assert unpack_core(archive(tmp_path / name, top), "1.2.3").keys() == _CORE


def test_an_archive_that_will_not_do_is_named(tmp_path):
    whole = archive(tmp_path / "whole.tgz", "package").read_bytes()
    (tmp_path / "cut.tgz").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "page.tgz").write_text("<html>Not found</html>")
    archive(tmp_path / "old.tgz", "package", version="1.2.2")
    archive(tmp_path / "other.tgz", "package", names=[])
    for name in ("cut", "page", "old", "other"):
        with pytest.raises(UnreadableError, match=rf"{name}.tgz (is not a whole|does not hold)"):
            unpack_core(tmp_path / f"{name}.tgz", "1.2.3")


def test_a_folder_with_other_files_is_not_built_over(tmp_path, capsys):
    (tmp_path / "index.html").write_text("the school's own page")
    assert main(["site", str(tmp_path)]) == 2
    assert "holds other files, such as index.html" in capsys.readouterr().err


def test_without_the_extra_the_command_says_how_to_get_it(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(site, "find_spec", lambda name: None)
    assert main(["site", str(tmp_path / "new")]) == 2
    assert 'pip install ".[site]"' in capsys.readouterr().err and not (tmp_path / "new").exists()


def folder_of(top, *names):
    for name in names:
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_text('{"cells": []}')
    return top


@pytest.mark.parametrize(
    ("names", "fault"),
    [
        ([], "is not a folder"),
        (["notes.txt", "solutions/a.ipynb"], "has no notebook"),
        (["a.ipynb", "B.IPYNB"], "B.IPYNB: rename it"),
        (["100% right.ipynb"], "100% right.ipynb: rename it"),
    ],
)
def test_a_folder_that_cannot_be_published_is_refused(tmp_path, names, fault):
    mine = folder_of(tmp_path / "mine", *names)
    with pytest.raises(UnreadableError, match=fault):
        publish(mine, tmp_path / "out", NO_PYTHON, with_solutions=False)


def test_every_damaged_file_is_named_at_once(tmp_path):
    mine = folder_of(tmp_path / "mine", "whole.ipynb")
    (mine / "notepad.ipynb").write_text('{"cells": []}', encoding="utf-8-sig")
    (mine / "other.ipynb").write_text("{}")
    for name, content in {"cut.ipynb": b"{", "empty.ipynb": b"", "latin.ipynb": b'"\xe5"'}.items():
        (mine / name).write_bytes(content)
    with pytest.raises(UnreadableError) as refusal:
        publish(mine, tmp_path / "out", NO_PYTHON, with_solutions=False)
    named = [line.split(":")[0].strip() for line in str(refusal.value).splitlines()[1:]]
    assert named == ["cut.ipynb", "empty.ipynb", "latin.ipynb", "other.ipynb"]


def test_notebooks_inside_the_site_are_not_built_over(tmp_path, capsys):
    folder_of(tmp_path, ".tablegames-site", "files/a.ipynb")
    assert main(["site", str(tmp_path), "--notebooks", str(tmp_path / "files")]) == 2
    assert "inside the site" in capsys.readouterr().err


def test_without_a_folder_it_says_whose_notebooks_went_in(tmp_path):
    notes = " ".join(publish(None, tmp_path / "out", NO_PYTHON, with_solutions=False))
    assert str(NOTEBOOKS) in notes and "--notebooks tablegames-notebooks" in notes
