import csv

import pytest

from tablegames.cli.command import main
from tablegames.execution import scheduler

FIRST = "def first(view, rng):\n    return view.legal_moves()[0]\n"
FILES = {
    "Åse.py": f"\ufeff{FIRST}def helper(view, move):\n    return 0\n",
    "=1+1.py": f"{FIRST}bot = first\ndef unused(view, rng):\n    pass\n",
    "greedy.py": FIRST,
    "7b/random.py": "import random\ndef spare(v, r): pass\n"
    "def mine(v, r):\n    return random.choice(v.legal_moves())\n",
    "empty.py": "",
    "typo.py": "def bot(view, rng)\n",
    "endless.py": "def bot(view, rng):\n    while True: pass\n",
    "cheat.py": "bot = lambda view, rng: 'z9'\n",
    "__MACOSX/._Åse.py": "\0",
    "cc.py.txt": FIRST,
}


@pytest.mark.slow
def test_a_class_tournament(tmp_path, monkeypatch, capsys):
    for name, source in FILES.items():
        (tmp_path / "bots" / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / "bots" / name).write_text(source, encoding="utf-8")
    before = sorted((tmp_path / "bots").rglob("*"))
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    command = "tournament mole --folder ~/bots --csv=~/out.csv --bots greedy --games 20"
    command += " --no-sandbox"  # tests/pyodide has the same in one
    assert main(command.split()) == 0
    said = capsys.readouterr().out
    assert "empty is left out: it has no function that takes (view, rng)." in said
    assert "expected ':', at `def bot(view, rng)` (line 1)" in said
    assert "endless is left out: it was stopped after 5 s" in said
    assert "cheat is left out: it chose 'z9'" in said
    text = (tmp_path / "out.csv").read_text(encoding="utf-8")
    assert text[0] == "\ufeff"
    rows = {row["bot"]: row for row in csv.DictReader(text[1:].splitlines())}
    played = {name for name, row in rows.items() if (row["games"], row["forfeits"]) == ("8", "0")}
    assert played == {"Åse", "'=1+1", "greedy.py", "7b/random", "greedy"}
    assert rows.keys() - played == {"empty", "typo", "endless", "cheat", "cc.py.txt"}
    assert "cc.py.txt is left out: it is no file whose name ends in .py." in said
    assert "1 passed over (hidden, or made by the system): __MACOSX" in said
    assert "7b/random plays with `mine`, not `spare`" in said and said.count("plays with") == 1
    assert sorted((tmp_path / "bots").rglob("*")) == before


def test_a_play_that_is_left_in_a_file_does_nothing(tmp_path, saves):
    table = 'table = play(mole.new_game(), seats=[first, "random"])\ntable.close()\n'
    source = (
        f"from tablegames import mole, play\n{FIRST}{table}assert 'Table' not in str(type(table))"
    )
    (tmp_path / "ada.py").write_text(source)
    assert (
        main(f"tournament mole --games 2 --no-sandbox --bots random --folder {tmp_path}".split())
        == 0
    )
    assert not saves.exists()


def test_an_interrupted_tournament_writes_what_it_has(tmp_path, monkeypatch, capsys):
    def interrupt_at_the_second(bar):
        bar.games = getattr(bar, "games", 0) + 1
        if bar.games == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(scheduler._Progress, "update", interrupt_at_the_second)
    sheet = tmp_path / "out.csv"
    command = "tournament hamsters --bots random greedy --players 4 --games 8 --workers 1 --csv"
    sheet.write_text("earlier")
    assert main([*command.split(), str(sheet)]) == 130
    assert sheet.read_text() == "earlier"
    partial = (tmp_path / "out partial 1.csv").read_text(encoding="utf-8-sig")
    *bots, last = csv.DictReader(partial.splitlines())
    assert [(row["games"], row["seats"]) for row in bots] == [("2", "4")] * 2
    assert last["note"] == "PARTIAL: interrupted after 2 of 8 games"
    headings, first = capsys.readouterr().out.splitlines()[1:3]
    assert (headings.split()[1:3], first.split()[1:3]) == (["games", "seats"], ["2", "4"])


def test_bots_may_be_listed_with_commas(capsys):
    assert main(["tournament", "mole", "--games", "2", "--bots", "random,greedy,"]) == 0
    rows = capsys.readouterr().out.splitlines()[2:]
    assert sorted(row.split()[0] for row in rows) == ["greedy", "random"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--folder nowhere", "There is no folder nowhere"),
        ("--folder none", "has no .py file"),
        ("--folder . --no-sandbox", "needs two bots that can play"),
        ("--csv only.py", "is no .csv file"),
        ("--csv nowhere/out.csv", "cannot be written"),
        ("--bots random,clever", "'clever' is not a bot"),
    ],
)
def test_what_is_wrong_is_named(options, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "none").mkdir()
    (tmp_path / "only.py").write_text(FIRST)
    assert main(["tournament", "mole", *options.split()]) == 2
    assert message in capsys.readouterr().err
