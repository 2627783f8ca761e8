"""The `tournament` command: built-in bots, and those that a class has handed in."""

import argparse
from collections.abc import Mapping, Sequence
from pathlib import Path

from tablegames import tournament
from tablegames.core.bots import Bot
from tablegames.core.errors import UnreadableError
from tablegames.core.game import Game
from tablegames.core.words import counted
from tablegames.marking.folders import files_in, printable, shown, without_a_row
from tablegames.marking.sheets import check_place, write_sheet
from tablegames.matches.games import find_game
from tablegames.matches.seating import enrol
from tablegames.tournament.handed_in import bots_in, functions_chosen, try_out
from tablegames.tournament.results import Results
from tablegames.tournament.running import MOST_BOTS


def hold_tournament(options: argparse.Namespace, built_in: Sequence[str]) -> None:
    game = find_game(options.game)
    if options.csv:
        check_place(options.csv)
    known = dict(game.bots)
    if options.budget is not None:
        known["strong"] = game.strong_bot(options.budget)
    names = [enrol(name, known) for name in " ".join(built_in).replace(",", " ").split()]
    bots: Sequence[str | Bot] | Mapping[str, Bot]
    left_out: dict[str, str] = {}
    if options.folder:
        bots, left_out = _those_that_can_play(game, {name: known[name] for name in names}, options)
    else:
        bots = [name if known[name] is game.bots[name] else known[name] for name in names]
    settings = {key: getattr(options, key) for key in ("games", "players", "seed", "workers")}
    results = tournament.run(game.name, bots, **settings)
    print(results)
    if options.csv:
        write_sheet(options.csv, _sheet(results, left_out))
        print(f"The standings are in {options.csv}.")


def _those_that_can_play(
    game: Game, built_in: dict[str, Bot], options: argparse.Namespace
) -> tuple[dict[str, Bot], dict[str, str]]:
    files, left_out = _files_in(options.folder)
    handed_in = bots_in(files, taken=built_in)
    print(f"Trying {counted(len(handed_in), 'bot')} from {options.folder}.", flush=True)
    failed = try_out(game, handed_in, options.players, options.workers)
    left_out |= failed
    for name, reason in left_out.items():
        print(f"{name} is left out: it {printable(reason)}.", flush=True)
    playing = {name: bot for name, bot in handed_in.items() if name not in failed}
    for name, (*others, last) in functions_chosen(playing).items():
        print(f"{name} plays with `{last}`, not `{'`, `'.join(others)}`: none is called `bot`.")
    bots = playing | built_in
    if len(bots) < 2:
        raise UnreadableError(
            "A tournament needs two bots that can play. Add some with --bots greedy random."
        )
    return bots, left_out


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
        if path.suffix.lower() == ".py" and path.is_file():
            files[name] = path
        else:
            left_out[name] = "is no file whose name ends in .py"
    if not 0 < len(files) <= MOST_BOTS:
        amount = f"more than {MOST_BOTS} .py files" if files else "no .py file"
        raise UnreadableError(f"{folder} has {amount}.")
    return files, left_out


def _sheet(results: Results, left_out: Mapping[str, str]) -> list[list[object]]:
    rows: list[list[object]] = [
        ["bot", "games", "wins", "forfeits", "win rate", "95% low", "95% high", "note"]
    ]
    for each in results.standings:
        rates = [round(rate, 3) for rate in (each.rate, *each.interval)]
        notes = [f"budget {each.budget}"] if each.budget else []
        if each.games > results.games_with[each.name]:
            notes.append(f"{each.games} seats in {counted(results.games_with[each.name], 'game')}")
        rows.append([each.name, each.games, each.wins, each.forfeits, *rates, "; ".join(notes)])
    for name, reason in left_out.items():
        rows.append([name, 0, 0, 0, "", "", "", f"left out: it {reason}"])
    if results.interruption:
        rows.append([*[""] * 7, f"PARTIAL: {results.interruption}"])
    return rows
