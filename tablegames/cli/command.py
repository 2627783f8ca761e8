import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from tablegames import scoring
from tablegames.core.errors import UnreadableError
from tablegames.core.words import signed
from tablegames.matches.games import GAMES
from tablegames.scoring.reasons import why_best


def _path(text: str) -> Path:
    """Not every shell expands ~, and none does after `--csv=`."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's own raises for "~notes")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tablegames", description="Three table games, and a lesson on dynamic programming."
    )
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, summary: str, more: str = "") -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=f"{summary} {more}")

    lab = command(
        "lab",
        "Start JupyterLab on the notebooks.",
        "Missing notebooks are first copied to the FOLDER that you name (tablegames-notebooks, if "
        "none); a file that is there is never changed. Options like --port go to JupyterLab.",
    )
    lab.add_argument(
        "--solutions", action=argparse.BooleanOptionalAction, help="copy them too; default: no"
    )

    site = command(
        "site",
        "Build a web site in which the notebooks run in each student's browser.",
        "It needs the [site] extra. FOLDER is new, empty, or an earlier build.",
    )
    site.add_argument("folder", type=_path, metavar="FOLDER")
    site.add_argument(
        "--pyodide", type=_path, metavar="ARCHIVE", help="Pyodide's core, in place of fetching it"
    )
    site.add_argument(
        "--notebooks", type=_path, metavar="MINE", help="publish this folder, in place of ours"
    )
    site.add_argument("--solutions", action="store_true", help="publish the solutions too")

    play = command("play", "Serve just one game, filling the screen, for a tablet.")
    play.add_argument("game", choices=GAMES)
    play.add_argument(
        "--share",
        action="store_true",
        help="listen on the local network, behind a random token, and print a QR code. This "
        "hands the game to one tablet; it is not for play across several devices",
    )
    play.add_argument("--port", type=int, default=8866, help="default: 8866, or the next free")
    play.add_argument("--no-browser", action="store_true", help="only print the link")

    mark = command(
        "mark",
        "Mark handed-in exercise notebooks: one, a folder of them, or a ZIP.",
        "Their code runs in a sandbox, which needs the [mark] extra. No file of theirs changes.",
    )
    mark.add_argument("path", type=_path, metavar="PATH")
    for flag, what, purpose in (
        (
            "--exercises",
            "FOLDER",
            "your own exercise files, and the notebook that you handed out",
        ),
        ("--csv", "FILE", "write a row for each student there"),
        ("--feedback", "PLACE", "write a page for each student: in a folder, or in NAME.zip"),
        ("--gradebook", "SHEET", "fill in a copy of this export from Canvas or Moodle"),
    ):
        mark.add_argument(flag, type=_path, metavar=what, help=purpose)
    mark.add_argument("--column", metavar="NAME", help="the start of that sheet's column's name")
    mark.add_argument(
        "--only",
        nargs="+",
        action="extend",
        default=[],
        metavar="NAME",
        help="mark only these",
    )

    score = command("score", "Print the best layout of a catch, step by step.")
    score.add_argument("hand", nargs="+", metavar="HAND", help='plates, in quotes: "3 4 5 5 ? x"')

    contest = command("tournament", "Play bots against each other: built-in ones, or a class's.")
    contest.add_argument("game", choices=GAMES)
    contest.add_argument(
        "--bots",
        nargs="+",
        metavar="BOT",
        help="default: random greedy strong; with --folder, none",
    )
    contest.add_argument("--folder", type=_path, help="run each .py file in it as a bot")
    contest.add_argument("--csv", type=_path, metavar="FILE", help="write the standings there")
    contest.add_argument("--games", type=int, default=30, help="default: 30")
    contest.add_argument("--players", type=int, help="seats at each table")
    contest.add_argument("--budget", type=int, help="the strong bot's work for each move")
    contest.add_argument("--seed", type=int, default=0, help="default: 0")
    contest.add_argument("--workers", type=int, help="default: one for each core")
    for runs_code in (mark, contest):
        runs_code.add_argument(
            "--no-sandbox", action="store_true", help="run the students' code with all your rights"
        )
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # not every console can show "Nøtta"
    parser = _parser()
    options, others = parser.parse_known_args(argv)
    if others and options.command != "lab":
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    try:
        _run(options, others)
    except (UnreadableError, OSError) as error:
        print(f"tablegames: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _run(options: argparse.Namespace, others: list[str]) -> None:
    if options.command == "lab":
        from tablegames.cli.lab import start_lab

        start_lab(others, with_solutions=options.solutions)
    elif options.command == "site":
        from tablegames.site.building import build_site, next_steps

        print("Building the site. This takes a minute or so.", flush=True)
        notes = build_site(
            options.folder,
            options.pyodide,
            notebooks=options.notebooks,
            with_solutions=options.solutions,
        )
        print(notes, next_steps(options.folder), sep="\n\n")
    elif options.command == "mark":
        from tablegames.marking.whole_class import mark_class

        _end_as_by_ctrl_c()
        mark_class(options)
    elif options.command == "play":
        from tablegames.cli.tablet import serve

        serve(options.game, options.share, options.port, open_browser=not options.no_browser)
    elif options.command == "score":
        hand = " ".join(options.hand)
        steps = [f"{signed(step.total):>5}  {step.text}" for step in scoring.explain(hand)]
        for line in [*steps, why_best(hand)]:
            print(line.replace("−", "-").replace("×", "x"))
    else:
        from tablegames.cli.contest import hold_tournament

        _end_as_by_ctrl_c()
        hold_tournament(options)


def _end_as_by_ctrl_c() -> None:
    """So that a closed terminal keeps the results so far, and leaves no guest behind."""
    for ending in signal.Signals:  # under nohup a hang-up is ignored, and stays so
        if ending.name in ("SIGHUP", "SIGTERM") and signal.getsignal(ending) is signal.SIG_DFL:
            signal.signal(ending, signal.default_int_handler)
