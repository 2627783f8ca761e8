"""A guest keeps a runner's promises, and in the sandbox it reaches nothing of the teacher's."""

import csv
import json
import socket
from contextlib import closing
from pathlib import Path

import pytest

from tablegames.cli.command import main
from tablegames.execution import StoppedError, child, pickling
from tablegames.pyodide import guest
from tablegames.pyodide.deno import deno_command, run_tool
from tablegames.pyodide.guest import Guest, sandbox
from tests.execution import contract
from tests.marking.handing_in import CASES, put
from tests.pyodide import by_line

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def sandboxed():
    files = {"contract.py": contract.__file__, "tests/pyodide/by_line.py": by_line.__file__}
    files = {name: Path(path).read_bytes() for name, path in files.items()}
    with closing(Guest(sandbox(), files)) as started:
        yield started


def said(runner, code):
    """The value of `result` after some code, or why there is none."""
    try:
        return runner.call(eval, f"exec({code!r}) or result", {}, seconds=30)
    except StoppedError as stopped:
        return stopped.reason


@pytest.mark.parametrize("promise", contract.PROMISES)
def test_the_sandbox_keeps(promise, sandboxed, monkeypatch):
    monkeypatch.setattr(pickling, "marshal", by_line)
    monkeypatch.setattr(pickling, "_code_again", by_line.code_again)
    promise(sandboxed)


def test_a_guest_has_no_file_of_the_teachers(sandboxed, tmp_path):
    secret = put(tmp_path, {"coins.json": b'"secret"'}) / "coins.json"
    uri = secret.as_uri()
    module = f"data:text/javascript,export {{default}} from '{uri}' with {{type: 'json'}}"
    awaited = "from pyodide.ffi import run_sync\nfrom pyodide.code import run_js\nresult = "
    for code in (
        f"result = open({str(secret)!r}).read()",
        f"import os; result = os.remove({str(secret)!r})",
        f"import js; result = js.Deno.readTextFileSync({str(secret)!r})",
        f"import js; result = js.Deno.removeSync({str(secret)!r})",
        f"import js; result = js.Deno.writeTextFileSync({str(tmp_path / 'new')!r}, '')",
        f"import js; result = len(js.Deno.readFileSync({str(sandbox() / 'page.bin')!r}))",
        f"import js; result = len(js.Deno.readFileSync({str(sandbox() / 'packages.bin')!r}))",
        "import js; result = js.Deno.env.get('PATH')",
        "import js; result = js.Deno.Command.new('true').outputSync().code",
        f"{awaited}run_sync(run_js({f'import({module!r})'!r})).default",
        f"{awaited}str(run_sync(run_js('caches.open(`a`)')))",
        "import tablegames.checks.exercises as result",
    ):
        assert said(sandboxed, code).startswith("raised "), code
    assert [path.name for path in tmp_path.iterdir()] == ["coins.json"]
    assert said(sandboxed, "import js; result = js.Deno.build.os != ''") is True


def test_a_guest_has_no_network_and_no_environment(sandboxed, monkeypatch):
    monkeypatch.setenv("A_PASSWORD", "secret")
    sandboxed.close()
    assert "secret" not in said(sandboxed, "import os; result = str(os.environ)")
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        said(sandboxed, f"import socket; socket.create_connection(('127.0.0.1', {port}), 1)")
        fetch = f"js.fetch('http://127.0.0.1:{port}')"
        refusal = said(sandboxed, f"import js, pyodide.ffi; pyodide.ffi.run_sync({fetch})")
        assert "net access" in refusal
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_cached_recursion_reaches_pythons_own_limit(sandboxed):
    code = "import functools\n@functools.cache\ndef f(n): return n and min(f(n - 1) for _ in 'a')"
    assert said(sandboxed, f"{code}\nresult = f(450)") == 0


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("log = open('log', 'w')\nwhile True: log.write('x' * 2**20)", "wrote more than 5 MB"),
        ("kept = [b'x' * 2**24 for _ in range(20)]\nwhile True: pass", "used more than 0.2 GB"),
        ("result = 'x' * 2**25", "gave more output than"),
        ("import os; os._exit(0)", "ended its own process"),
    ],
)
def test_a_limit_ends_the_guest_and_leaves_nothing(code, reason, monkeypatch, tmp_path):
    monkeypatch.setattr(child, "_MOST_MB_ON_DISK", 5)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with closing(Guest(None, {})) as plain:
        plain.most_gigabytes = 0.2
        assert said(plain, code).startswith(reason)
        assert said(plain, "result = 3") == 3
    assert not list(tmp_path.iterdir())


def test_files_in_the_sandbox_count_as_memory():
    with closing(Guest(sandbox(), {})) as small:
        small.most_gigabytes = 0.6
        code = "log = open('log', 'w')\nwhile True: log.write('x' * 2**20)"
        assert said(small, code).startswith("used more than 0.6 GB")


def test_nonsense_from_a_guest_is_not_believed(tmp_path):
    secret = put(tmp_path, {"coins.json": b"secret"}) / "coins.json"
    lines = ["[" * 10**5, '["failure", 3]', '["checkpoint", "", NaN]']
    lines.append(json.dumps(["line", str(secret), 1, ""]))
    code = "from tablegames.execution.worker import _host\n"
    code += f"for line in {lines}: _host.send(line + '\\n')\n1 / 0"
    with closing(Guest(None, {})) as plain:
        assert said(plain, code) == "raised ZeroDivisionError: division by zero"


@pytest.mark.parametrize("command", [f"mark {CASES}", f"tournament mole --folder {CASES}/bots"])
def test_without_the_extra_nothing_is_run(command, monkeypatch, capsys):
    monkeypatch.setattr(guest, "find_spec", lambda name: None)
    monkeypatch.setattr(Guest, "start", pytest.fail)
    assert main(command.split()) == 2
    message = capsys.readouterr().err
    assert 'pip install ".[mark]"' in message and "--no-sandbox" in message


def test_a_class_tournament_gives_each_bot_a_sandbox_of_its_own(tmp_path, capsys):
    bots = {path.name: path.read_bytes() for path in (CASES / "bots").iterdir()}
    bots["aa.py"] += b"import os, sys\nassert sys.platform == 'emscripten'\n"
    bots["aa.py"] += b"assert os.listdir() == ['handed_in_bot.py']"
    put(tmp_path / "bots", bots)
    sheet = tmp_path / "out.csv"
    assert main(f"tournament mole --games 6 --folder {tmp_path}/bots --csv {sheet}".split()) == 0
    rows = {row["bot"]: row for row in csv.DictReader(sheet.read_text("utf-8-sig").splitlines())}
    played = {name for name, row in rows.items() if (row["games"], row["forfeits"]) == ("4", "0")}
    assert played == {"aa", "fallback_last", "overwrites_seed"}
    assert rows.keys() - played == {"cc.py.txt", "ee.ipynb"}
    assert "fallback_last plays with `any_move`, not `mine`" in capsys.readouterr().out


def test_two_starts_from_the_snapshot_do_not_share_their_chance(sandboxed):
    draw = "import random; result = random.random()"
    sandboxed.close()
    first = said(sandboxed, draw)
    sandboxed.close()
    assert 0 < said(sandboxed, draw) != first


def test_the_snapshot_runs_in_a_browser_too_old_for_pythons_own_way_to_call_c(tmp_path):
    script = f"""const {{ Module }} = WebAssembly;
        WebAssembly.Module = function () {{ WebAssembly.Module = Module; throw Error("too old"); }};
        const {{ load }} = await import("{sandbox().as_uri()}/load.js");
        console.log((await load({{}}, [])).runPython("len('abc'.upper())"));"""
    put(tmp_path, {"old.js": script.encode()})
    assert run_tool(deno_command("--allow-read", "old.js"), tmp_path, "start") == "3\n"
