"""A game as readable JSON. The format is set out in docs/saved-games.md."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from tablegames.core.errors import IllegalMoveError, UnreadableError
from tablegames.core.game import Settings
from tablegames.core.names import HAMSTER_NAMES
from tablegames.core.reading import quoted, whole_number
from tablegames.matches.games import find_game
from tablegames.matches.match import Match, Seat, read_name
from tablegames.scoring import Meld
from tablegames.scoring.laying import meld_of
from tablegames.scoring.rules import NUMBERS, WILD

T = TypeVar("T")

FORMAT, VERSION = "tablegames", 2
LARGEST_FILE = 1_000_000
MOST_MOVES = 20_000
DEEPEST = 8
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.?)*+"?|[\[\]{}]')


def write_record(match: Match) -> str:
    options, dealt = match.game.write_start(match.states[0])
    if not _is_a_deal(match, options, dealt):
        raise UnreadableError("A game that starts from a sampled or copied position has no record.")
    layings = [match.laying(seat, match.state) for seat in range(len(match.seats))]
    layouts = [[str(meld) for meld in each.melds] for each in layings if each]
    record = {
        "format": FORMAT,
        "version": VERSION if any(layouts) else 1,  # the oldest that can hold it
        "game": match.game.name,
        "options": options,
        "players": [
            {"name": seat.name, "played_by": seat.played_by, "hamster": HAMSTER_NAMES[seat.look]}
            for seat in match.seats
        ],
        "dealt": dealt,
        "moves": [str(move) for move in match.moves],
        "finished": match.is_finished,
    }
    if any(layouts):
        record["layouts"] = layouts
    if not match.has_coach:
        record["coach"] = False
    return json.dumps(record, ensure_ascii=False, indent=1) + "\n"


def _is_a_deal(match: Match, options: Settings, dealt: Settings) -> bool:
    try:
        return match.game.read_start(len(match.seats), options, dealt) == match.states[0]
    except UnreadableError:
        return False


def open_record(path: Path) -> Match:
    try:
        with path.expanduser().open("rb") as file:
            return read_record(file.read(LARGEST_FILE + 1))
    except OSError as error:
        raise UnreadableError(f"{path.name} cannot be opened: {error.strerror}.") from None


def read_record(content: bytes) -> Match:
    if len(content) > LARGEST_FILE:
        raise UnreadableError("This file is too large to be a saved game: the limit is 1 MB.")
    record = read_json(content, DEEPEST)
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise UnreadableError("This file is JSON, but not a game saved by tablegames.")
    version = whole_number(record.get("version"), "The file's version", 1, 1_000_000)
    if version > VERSION:
        raise UnreadableError(
            f"This game was saved by a newer tablegames (format {version}; this one reads up to "
            f"{VERSION}). Upgrade tablegames to open it."
        )
    game, players = find_game(_part(record, "game", str)), _part(record, "players", list)
    whole_number(len(players), "The number of players", game.seat_counts[0], game.seat_counts[-1])
    options, dealt = _part(record, "options", dict), _part(record, "dealt", dict)
    seats = [_seat(player, number) for number, player in enumerate(players, start=1)]
    moves = _part(record, "moves", list)
    if len(moves) > MOST_MOVES:
        raise UnreadableError(f"The file has more than {MOST_MOVES:,} moves.")
    try:
        start = game.read_start(len(seats), options, dealt)
    except KeyError as error:
        raise UnreadableError(f"The file's options or deal lack {error}.") from None
    except TypeError:
        raise UnreadableError("The file's deal is not written as lists of texts.") from None
    match = Match(start, seats, has_coach=record.get("coach") is not False)
    for number, move in enumerate(moves, start=1):
        try:
            match.play(move)
        except (IllegalMoveError, UnreadableError) as error:
            raise UnreadableError(f"Move {number}, {quoted(move)}, fails: {error}") from None
    match.is_revealed = match.state.is_over and record.get("finished") is not False
    if version > 1 and "layouts" in record:
        _lay_out(match, _part(record, "layouts", list))
    return match


def _lay_out(match: Match, layouts: list[object]) -> None:
    if len(layouts) != len(match.seats):
        raise UnreadableError("The file's layouts are not one for each player.")
    for seat, texts in enumerate(layouts):
        if melds := _melds(texts, seat + 1):
            match.own_melds[seat] = melds
            if not (laying := match.laying(seat, match.state)) or laying.melds != melds:
                raise UnreadableError(f"Player {seat + 1}'s layout has plates that they lack.")


def _melds(texts: object, player: int) -> tuple[Meld, ...]:
    if not isinstance(texts, list):
        raise UnreadableError(f"Player {player}'s layout is not a list.")
    melds = []
    for text in texts:
        plates = re.findall(rf"(\?=)?([{NUMBERS}])", str(text))
        with suppress(IllegalMoveError):
            melds.append(meld_of([(WILD if is_wild else n, int(n)) for is_wild, n in plates]))
        if not melds or str(melds[-1]) != text:
            raise UnreadableError(f"Player {player}'s layout has {quoted(text)}, which is no meld.")
    return tuple(melds)


def read_json(content: bytes, deepest: int) -> object:
    """Brackets are counted first, since too many inside each other end a browser's Python."""
    encoding = json.detect_encoding(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        # Old Notepad's "ANSI", or a file that is cut off within a character.
        text = content.decode("cp1252" if encoding == "utf-8" else encoding, errors="replace")
    text = text.rstrip("\x00\x1a\ufffd \t\r\n")
    if not text:
        raise UnreadableError("This file is empty.")
    if not text.lstrip().startswith(("{", "[")):
        raise UnreadableError("This file is not JSON.")
    depth = 0
    for token in _STRING_OR_BRACKET.findall(text):
        depth += (token in "[{") - (token in "]}")
        if depth > deepest:
            raise UnreadableError(f"This file is nested more than {deepest} deep.")
    try:
        return json.loads(text)
    except ValueError as error:
        raise UnreadableError(f"This file is cut off or damaged. {error}.") from None


def _part(record: object, key: str, kind: type[T], whose: str = "The file") -> T:
    value = record.get(key) if isinstance(record, dict) else None
    if not isinstance(value, kind):
        wanted = {"str": "a text", "list": "a list", "dict": "an object"}[kind.__name__]
        raise UnreadableError(f"{whose}'s {key!r} is missing, or is not {wanted}.")
    return value


def _seat(player: object, number: int) -> Seat:
    hamster, name, played_by = (
        _part(player, key, str, f"Player {number}") for key in ("hamster", "name", "played_by")
    )
    names = HAMSTER_NAMES
    # An editor that mangles the ø in Nøtta should not cost anyone their game.
    looks = [
        n for n, each in enumerate(names) if (each[0], each[-2:]) == (hamster[:1], hamster[-2:])
    ]
    if not looks:
        raise UnreadableError(f"{quoted(hamster)} is not one of {', '.join(names)}.")
    return Seat(read_name(name) or names[looks[0]], read_name(played_by), looks[0])
