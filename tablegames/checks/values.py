"""Arguments and answers: how they are written as JSON, read again and compared.

What JSON lacks is an object with one key, which names the type: {"tuple": [1, 2]}. So is a number
that JavaScript would change, since the site passes each JSON file through it: {"float": "2.0"}.
"""

import json
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

from tablegames.core.reading import plain, quoted
from tablegames.core.words import shortened

DEEPEST = 20
LARGEST_MB = 5  # of an exercise's file, and so of an answer
LONGEST_SHOWN = 160  # characters of a value in a sentence
ROUNDING = 1e-9
_TOO_LARGE = 10**4000  # Python itself reads and writes few more digits
_FORMS: dict[Any, str] = {
    type(None): "None",
    bool: "True or False",
    int | float: "a number",
    str: "text",
    list | tuple: "a list",
    set | frozenset: "a set",
    dict: "a dictionary",
}
_COLLECTIONS = {"tuple": tuple, "set": set, "frozenset": frozenset}


@dataclass(frozen=True, repr=False)
class Other:
    """Stands for something that a function returned, and that cannot be written."""

    type: str
    words: str

    def __repr__(self) -> str:
        return self.words


def written(value: object) -> Any:
    """Any value as JSON's own. What cannot be written is described, and is read as an `Other`."""
    try:
        data = _written(value, 0)
    except RecursionError:
        return _described(value)
    return data if len(json.dumps(data)) <= LARGEST_MB * 2**20 else _described(value)


def _written(value: Any, depth: int) -> Any:
    value = plain(value)
    if depth > DEEPEST:
        raise RecursionError
    if type(value) is int and abs(value) >= 2**53:
        return {"int": str(value)} if abs(value) < _TOO_LARGE else _described(value)
    if type(value) is float and (value.is_integer() or not math.isfinite(value)):
        return {"float": str(value)}
    if value is None or type(value) in (bool, int, float, str):
        return value
    if isinstance(value, dict):
        return {"dict": [_written([*pair], depth) for pair in value.items()]}
    if isinstance(value, list):
        return [_written(each, depth + 1) for each in value]
    for name, collection in _COLLECTIONS.items():
        if isinstance(value, collection):
            items = _written([*value], depth)
            return {name: items if name == "tuple" else sorted(items, key=json.dumps)}
    if isinstance(value, Real | Decimal):  # such as a Fraction
        return _written(math.floor(value) if value % 1 == 0 else float(value), depth)
    return _described(value)


def _described(value: object) -> Any:
    """In words that are the same each time, so with no address."""
    name, text = type(value).__name__, quoted(value)
    return {"other": [name, f"a {name}" if text.startswith("<") else text]}


def read(data: Any, depth: int = 0) -> Any:
    """A new copy of the value that was `written`. Other data gives a ValueError or a TypeError."""
    if depth > DEEPEST:
        raise ValueError
    if isinstance(data, list):
        return [each if type(each) is int else read(each, depth + 1) for each in data]
    if not isinstance(data, dict):
        return data
    match [*data.items()]:
        case [("tuple" | "set" | "frozenset" as name, list(items))]:
            items = read(items, depth)
            return tuple(items) if name == "tuple" else _COLLECTIONS[name](_spread(items))
        case [("float" | "int" as name, str(text))]:
            return float(text) if name == "float" else int(text)
        case [("dict", list(pairs))] if all(type(pair) is list for pair in pairs):
            pairs = [read(pair, depth) for pair in pairs]
            _spread([key for key, _ in pairs])
            return dict(pairs)
        case [("other", [str(name), str(words)])]:
            return ... if name == "ellipsis" else Other(name[:60], words[:LONGEST_SHOWN])
    raise ValueError


def _spread(keys: list[Any]) -> list[Any]:
    """A set of very many keys with one hash would take hours to build."""
    if len(keys) > 1000 + 10 * len(set(map(hash, keys))):
        raise ValueError
    return keys


def as_tuples(value: Any) -> Any:
    """With no list or set in it, so that it can be a dictionary's key."""
    if isinstance(value, list | tuple):
        return tuple(map(as_tuples, value))
    return frozenset(value) if isinstance(value, set) else value


def parts(value: object) -> Iterator[object]:
    yield value
    if isinstance(value, list | tuple | set | frozenset | dict):
        for each in value.items() if isinstance(value, dict) else value:
            yield from parts(each)


def largest_zero(answers: Iterable[object]) -> float:
    """Tiny floats among the answers are rounding errors if they lie far below all the others."""
    sizes = [abs(part) for part in parts([*answers]) if isinstance(part, float)]
    tiny = max((size for size in sizes if size < ROUNDING), default=0)
    others = [size for size in sizes if ROUNDING <= size < math.inf] or [0]
    return tiny if tiny < min(others) / 10**6 and tiny < max(others) / 10**13 else 0


def form_of(value: object) -> str:
    """Values of one form can be the same: a tuple will do for a list."""
    return next((form for types, form in _FORMS.items() if isinstance(value, types)), "")


def is_same(answer: Any, right: Any, zero: float = 0) -> bool:
    """A right float of up to `zero` in size is a 0 with a rounding error."""
    if answer == right:
        return True
    if isinstance(right, list | tuple):
        is_as_long = isinstance(answer, list | tuple) and len(answer) == len(right)
        return is_as_long and all(is_same(a, r, zero) for a, r in zip(answer, right, strict=True))
    if isinstance(right, dict | set | frozenset):
        if form_of(answer) != form_of(right) or len(answer) != len(right):
            return False
        if isinstance(right, dict) and answer.keys() == right.keys():
            return all(is_same(answer[key], right[key], zero) for key in right)
        if isinstance(right, dict):
            answer, right = answer.items(), right.items()
        return all(any(is_same(a, r, zero) for a in answer) for r in right)
    if not (isinstance(answer, Real) and isinstance(right, int | float)):
        return False
    try:
        if isinstance(right, int) or abs(right) <= zero:  # a count that is one off is wrong
            return abs(right) < 2**53 and abs(float(answer) - right) <= ROUNDING
        near = min(ROUNDING, abs(right) / 10_000)  # so that a small answer is told from 0
        is_close = math.isclose(answer, right, rel_tol=ROUNDING, abs_tol=near)
        return is_close or (math.isnan(answer) and math.isnan(right))
    except OverflowError:
        return False


def in_words(value: object) -> str:
    return shortened(as_code(value), LONGEST_SHOWN)


def as_arguments(arguments: Iterable[object]) -> str:
    return ", ".join(map(as_code, arguments))


def as_code(value: object) -> str:
    """A value as a student would type it, and the same each time."""
    match value:
        case float() if not math.isfinite(value):
            return f"float('{value}')"
        case list():
            return f"[{as_arguments(value)}]"
        case tuple():
            return f"({as_arguments(value)}{',' if len(value) == 1 else ''})"
        case dict():
            return f"{{{', '.join(f'{as_code(k)}: {as_code(v)}' for k, v in value.items())}}}"
        case set() if value:
            return f"{{{', '.join(sorted(map(as_code, value), key=lambda t: (len(t), t)))}}}"
        case frozenset() if value:
            return f"frozenset({as_code(set(value))})"
    return repr(value)
