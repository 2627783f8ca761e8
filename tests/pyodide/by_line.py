"""Finds the contract's functions in a sandbox, whose Python cannot read ours once compiled."""

from pathlib import Path
from types import CodeType


def dumps(code):
    return code.co_qualname, code.co_firstlineno


def code_again(wanted, _lines):
    codes = [compile(Path("contract.py").read_bytes(), Path("contract.py").absolute(), "exec")]
    for code in codes:
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
    return next(code for code in codes if dumps(code) == wanted)
