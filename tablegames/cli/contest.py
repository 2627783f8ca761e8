"""The `tournament` command: built-in bots, and those that a class has handed in."""

import argparse
from collections.abc import Collection, Mapping
from contextlib import closing
from pathlib import Path

from tablegames.core.bots import Bot
from tablegames.core.errors import UnreadableError
from tablegames.core.words import counted
from tablegames.marking.files import files_in, printable, shown, unused, without_a_row
from tablegames.marking.sheets import beside_the_earlier, check_place, write_sheet
from tablegames.matches.match import LONGEST_NAME, read_name
from tablegames.matches.seating import enrol
from tablegames.pyodide.guest import sandbox
from tablegames.tournament.handed_in import Referee
from tablegames.tournament.planning import Fixture
from tablegames.tournament.results import Results
from tablegames.tournament.running import MOST_BOTS, Tournament, run


def hold_tournament(options: argparse.Namespace) -> None:
    terms = {key: getattr(options, key) for key in ("game", "players", "games", "seed", "workers")}
    tournament, left_out = Tournament(**terms), dict[str, str]()
    if options.csv:
        check_place(options.csv)
    known = dict(usual := tournament.game.bots)
    if options.budget is not None:
        known["strong"] = tournament.game.strong_bot(options.budget)
    chosen = options.bots or ([] if options.folder else usual)
    names = [enrol(name, known) for name in " ".join(chosen).replace(",", " ").split()]
    if options.folder:
        results = _for_a_class(tournament, {name: known[name] for name in names}, options, left_out)
    else:
        results = run(bots=[n if known[n] is usual[n] else known[n] for n in names], **terms)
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
    tournament: Tournament,
    built_in: dict[str, Bot],
    options: argparse.Namespace,
    left_out: dict[str, str],
) -> Results:
    """Each bot first gets one game against random ones, and is `left_out` if it forfeits that."""
    handed_in, game = _bots_in(options.folder, built_in, left_out), tournament.game
    others = [""] * (tournament.players - 1)  # "" is no bot's name
    everyone: dict[str, Bot | bytes] = {**handed_in, **built_in, "": game.bots["random"]}
    referee = Referee(game, everyone, None if options.no_sandbox else sandbox())
    print(f"Trying {counted(len(handed_in), 'bot')} from {options.folder}.", flush=True)
    with closing(referee.guests):
        trials = [Fixture("trial", (name, *others)) for name in handed_in]
        if len(tried := tournament.played(trials, referee.play)) < len(trials):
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
        return tournament.hold(names, built_in, referee.play)


def _bots_in(folder: Path, built_in: Collection[str], left_out: dict[str, str]) -> dict[str, bytes]:
    """The code of each .py file, named after its place. The other files are `left_out`."""
    if not folder.is_dir():
        raise UnreadableError(f"There is no folder {folder}. A ZIP must be unpacked first.")
    paths, passed_over = files_in(folder)
    for line in without_a_row(passed_over):
        print(line)
    bots: dict[str, bytes] = {}
    for path in paths:
        place = shown(path.relative_to(folder))
        if path.suffix.lower() != ".py" or not path.is_file() or path.is_symlink():
            left_out[place] = "is no file whose name ends in .py"
        elif path.stat().st_size > 2**20:
            left_out[place] = "is larger than 1 MB"
        elif len(bots) == MOST_BOTS:
            raise UnreadableError(f"{folder} has more than {MOST_BOTS} .py files.")
        else:
            name = read_name(place[:-3][-LONGEST_NAME + 10 :])
            name = f"{name}.py" if not name or name in built_in else name
            bots[unused(name, bots)] = path.read_bytes()
    if not bots:
        raise UnreadableError(f"{folder} has no .py file.")
    return bots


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
