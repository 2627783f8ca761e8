"""The `tournament` command: built-in bots, and those that a class has handed in."""

import argparse
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path

from tablegames import tournament
from tablegames.core.bots import Bot
from tablegames.core.errors import UnreadableError
from tablegames.core.game import Game
from tablegames.core.words import counted
from tablegames.marking.files import files_in, printable, shown, without_a_row
from tablegames.marking.sheets import beside_the_earlier, check_place, write_sheet
from tablegames.matches.games import find_game
from tablegames.matches.seating import enrol
from tablegames.pyodide.guest import sandbox
from tablegames.tournament.handed_in import Referee, bots_in
from tablegames.tournament.planning import Fixture
from tablegames.tournament.playing import play_all
from tablegames.tournament.results import Results
from tablegames.tournament.running import (
    MOST_BOTS,
    read_plan,
    read_players,
    read_workers,
    unusual_budgets,
)


def hold_tournament(options: argparse.Namespace, built_in: Sequence[str]) -> None:
    game = find_game(options.game)
    if options.csv:
        check_place(options.csv)
    known = dict(game.bots)
    if options.budget is not None:
        known["strong"] = game.strong_bot(options.budget)
    names = [enrol(name, known) for name in " ".join(built_in).replace(",", " ").split()]
    left_out: dict[str, str] = {}
    if options.folder:
        results, left_out = _for_a_class(game, {name: known[name] for name in names}, options)
    else:
        bots = [name if known[name] is game.bots[name] else known[name] for name in names]
        settings = {key: getattr(options, key) for key in ("games", "players", "seed", "workers")}
        results = tournament.run(game.name, bots, **settings)
    lines = str(results).splitlines()
    try:  # the file comes first, since the terminal may have gone
        if options.csv:
            sheet = beside_the_earlier(options.csv) if results.interruption else options.csv
            write_sheet(sheet, _sheet(results, left_out))
            lines.append(f"The standings are in {sheet}.")
    finally:
        print("\n".join(map(printable, lines)))
    if results.interruption:
        raise KeyboardInterrupt


def _for_a_class(
    game: Game, built_in: dict[str, Bot], options: argparse.Namespace
) -> tuple[Results, dict[str, str]]:
    """Each bot first gets one game against random ones, and is left out if it forfeits that."""
    files, left_out = _files_in(options.folder)
    handed_in, workers = bots_in(files, taken=built_in), read_workers(options.workers)
    others = [""] * (read_players(game, options.players) - 1)  # "" is no bot's name
    everyone: dict[str, Bot | bytes] = {**handed_in, **built_in, "": game.bots["random"]}
    referee = Referee(game, everyone, None if options.no_sandbox else sandbox())
    print(f"Trying {counted(len(handed_in), 'bot')} from {options.folder}.", flush=True)
    with closing(referee.guests):
        trials = [Fixture("trial", (name, *others)) for name in handed_in]
        if len(tried := play_all(game, trials, referee.play, workers)) < len(trials):
            raise KeyboardInterrupt
        left_out |= {played.seats[0]: played.forfeit for played in tried if played.forfeit}
        for name, reason in left_out.items():
            print(f"{name} is left out: it {printable(reason)}.", flush=True)
        names = [name for name in everyone if name and name not in left_out]
        for name in names:
            if len(functions := referee.functions.get(name, [])) > 1:
                choice = f"`{functions[-1]}`, not `{'`, `'.join(functions[:-1])}`"
                print(f"{name} plays with {printable(choice)}: none is called `bot`.")
        if len(names) < 2:
            raise UnreadableError(
                "A tournament needs two bots that can play. Add some with --bots greedy random."
            )
        fixtures = read_plan(game, names, options.players, options.games, options.seed)
        games = play_all(game, fixtures, referee.play, workers)
    return Results(game, games, len(fixtures), unusual_budgets(game, built_in)), left_out


def _files_in(folder: Path) -> tuple[dict[str, Path], dict[str, str]]:
    """The .py files by their places in the folder, and why each of the others is left out."""
    if folder.is_file():
        raise UnreadableError(f"{folder} is a file. Give a folder; a ZIP must be unpacked first.")
    if not folder.is_dir():
        raise UnreadableError(f"There is no folder {folder}.")
    paths, passed_over = files_in(folder)
    for line in without_a_row(passed_over):
        print(line)
    files, left_out = {}, {}
    for path in paths:
        name = shown(path.relative_to(folder))
        while name in files:
            name = f" {name}"  # it differs only in what cannot be seen
        if path.suffix.lower() != ".py" or not path.is_file() or path.is_symlink():
            left_out[name] = "is no file whose name ends in .py"
        elif path.stat().st_size > 2**20:
            left_out[name] = "is larger than 1 MB"
        else:
            files[name] = path
    if not 0 < len(files) <= MOST_BOTS:
        amount = f"more than {MOST_BOTS} .py files" if files else "no .py file"
        raise UnreadableError(f"{folder} has {amount}.")
    return files, left_out


def _sheet(results: Results, left_out: Mapping[str, str]) -> list[list[object]]:
    rows: list[list[object]] = [
        ["bot", "games", "wins", "forfeits", "win rate", "95% low", "95% high", "note", "seats"]
    ]
    for each in results.standings:
        rates = [round(rate, 3) for rate in (each.rate, *each.interval)]
        note = f"budget {each.budget}" if each.budget else ""
        rows.append([each.name, each.games, each.wins, each.forfeits, *rates, note, each.seats])
    for name, reason in left_out.items():
        rows.append([name, 0, 0, 0, "", "", "", f"left out: it {printable(reason)}", 0])
    if results.interruption:
        rows.append([*[""] * 7, f"PARTIAL: {results.interruption}", ""])
    return rows
