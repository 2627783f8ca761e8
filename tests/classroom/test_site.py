"""What `tablegames site` refuses. tests/browser/test_site.py builds a site and uses it."""

import io
import tarfile

import pytest

from tablegames import UnreadableError
from tablegames.classroom import site
from tablegames.classroom.site_python import _CORE, unpack_core
from tablegames.cli import main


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
    unpack_core(archive(tmp_path / name, top), "1.2.3", tmp_path / "core")
    assert {path.name for path in (tmp_path / "core").iterdir()} == _CORE


def test_an_archive_that_will_not_do_is_named(tmp_path):
    whole = archive(tmp_path / "whole.tgz", "package").read_bytes()
    (tmp_path / "cut.tgz").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "page.tgz").write_text("<html>Not found</html>")
    archive(tmp_path / "old.tgz", "package", version="1.2.2")
    archive(tmp_path / "other.tgz", "package", names=[])
    for name in ("cut", "page", "old", "other"):
        with pytest.raises(UnreadableError, match=rf"{name}.tgz (is not a whole|does not hold)"):
            unpack_core(tmp_path / f"{name}.tgz", "1.2.3", tmp_path / "core")


def test_a_folder_with_other_files_is_not_built_over(tmp_path, capsys):
    (tmp_path / "index.html").write_text("the school's own page")
    assert main(["site", str(tmp_path)]) == 2
    assert "holds other files, such as index.html" in capsys.readouterr().err


def test_without_the_extra_the_command_says_how_to_get_it(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(site, "find_spec", lambda name: None)
    assert main(["site", str(tmp_path / "new")]) == 2
    assert 'pip install ".[site]"' in capsys.readouterr().err and not (tmp_path / "new").exists()
