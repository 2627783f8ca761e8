"""The arguments and answers of a saved exercise: how they are written as JSON, and compared.

What JSON lacks is an object with one key, which names the type: {"tuple": [1, 2]}. So is a number
that JavaScript would change, since the site passes each JSON file through it: {"float": "2.0"}.
"""

import json
import math
from numbers import Real
from typing import Any

from tablegames.checks.exercises.base import described, without_numpy
from tablegames.core.errors import UnreadableError

DEEPEST = 20
_MOST_DIGITS = 4000  # Python itself reads and writes little more
_TOLERANCE = 1e-9
_COLLECTIONS = {"tuple": tuple, "set": set, "frozenset": frozenset}


def written(value: Any, depth: int = 0) -> Any:
    """A value as JSON's own. The message of an UnreadableError completes "It holds ..."."""
    value = without_numpy(value)
    if depth > DEEPEST:
        raise UnreadableError(f"more than {DEEPEST} lists inside each other")
    if isinstance(value, int) and value.bit_length() * math.log10(2) > _MOST_DIGITS:
        raise UnreadableError(f"a number of more than {_MOST_DIGITS:,} digits")
    if type(value) is int and abs(value) >= 2**53:
        return {"int": str(value)}
    if type(value) is float and (value.is_integer() or not math.isfinite(value)):
        return {"float": str(value)}
    if value is None or type(value) in (bool, int, float, str):
        return value
    if isinstance(value, dict):
        return {"dict": [[written(part, depth + 1) for part in pair] for pair in value.items()]}
    if isinstance(value, list):
        return [written(each, depth + 1) for each in value]
    for name, collection in _COLLECTIONS.items():
        if isinstance(value, collection):
            items = [written(each, depth + 1) for each in value]
            return {name: items if name == "tuple" else sorted(items, key=json.dumps)}
    raise UnreadableError(
        f"{described(value)}, of the type {type(value).__name__}. An exercise can keep numbers, "
        "texts, True, False and None, and lists, tuples, sets and dictionaries of them"
    )


def read(data: Any, depth: int = 0) -> Any:
    """A new copy of the value that was `written`. Other data gives a ValueError or a TypeError."""
    if depth > DEEPEST:
        raise ValueError
    match data:
        case list():
            return [read(each, depth + 1) for each in data]
        case {"float": str(text)} if len(data) == 1:
            return float(text)
        case {"int": str(text)} if len(data) == 1:
            return int(text)
        case {"dict": list(pairs)} if len(data) == 1 and all(type(p) is list for p in pairs):
            return dict(read(pair, depth) for pair in pairs)
        case dict():
            ((name, items),) = data.items()
            if name not in _COLLECTIONS or not isinstance(items, list):
                raise ValueError
            return _COLLECTIONS[name](read(items, depth))
    return data


def form_of(value: object) -> str:
    """Values of one form can be the same: a tuple will do for a list."""
    forms: dict[Any, str] = {
        bool: "True or False",
        Real: "a number",
        str: "text",
        list | tuple: "a list",
        set | frozenset: "a set",
        dict: "a dictionary",
    }
    return next((form for types, form in forms.items() if isinstance(value, types)), "")


def is_same(answer: Any, right: Any) -> bool:
    answer = without_numpy(answer)
    if isinstance(right, list | tuple):
        is_as_long = isinstance(answer, list | tuple) and len(answer) == len(right)
        return is_as_long and all(map(is_same, answer, right))
    if isinstance(right, dict):
        if isinstance(answer, dict) and answer.keys() == right.keys():
            return all(is_same(answer[key], right[key]) for key in right)
        return isinstance(answer, dict) and _can_be_paired(answer.items(), right.items())
    if isinstance(right, set | frozenset):
        is_set = isinstance(answer, set | frozenset)
        return is_set and (answer == right or _can_be_paired(answer, right))
    if answer == right:
        return True
    if not (isinstance(answer, Real) and isinstance(right, int | float)):
        return False
    try:
        if isinstance(right, int):  # a count that is one off is wrong, however large it is
            return abs(right) < 2**53 and abs(float(answer) - right) <= _TOLERANCE
        is_close = math.isclose(answer, right, rel_tol=_TOLERANCE, abs_tol=_TOLERANCE)
        return is_close or (math.isnan(answer) and math.isnan(right))
    except OverflowError:
        return False


def _can_be_paired(answers: Any, rights: Any) -> bool:
    unpaired = list(answers)
    for right in rights:
        place = next((n for n, each in enumerate(unpaired) if is_same(each, right)), None)
        if place is None:
            return False
        del unpaired[place]
    return not unpaired


def as_code(value: object) -> str:
    """A value as a student would type it, and the same each time."""
    match value:
        case float() if not math.isfinite(value):
            return f"float('{value}')"
        case list():
            return f"[{', '.join(map(as_code, value))}]"
        case tuple():
            return f"({', '.join(map(as_code, value))}{',' if len(value) == 1 else ''})"
        case dict():
            return f"{{{', '.join(f'{as_code(k)}: {as_code(v)}' for k, v in value.items())}}}"
        case set() if value:
            return f"{{{', '.join(sorted(map(as_code, value), key=lambda t: (len(t), t)))}}}"
        case frozenset() if value:
            return f"frozenset({as_code(set(value))})"
    return repr(value)
