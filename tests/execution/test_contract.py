"""tests/browser/test_site.py holds the page's runner to the same promises, in a real browser."""

import sys

import pytest

from tablegames.execution.page import PageRunner
from tablegames.execution.pipe import ProcessRunner
from tests.execution.contract import PROMISES

# The page's runner needs sys.monitoring, which every browser's Python has.
RUNNERS = [ProcessRunner, PageRunner] if sys.version_info >= (3, 12) else [ProcessRunner]


@pytest.mark.parametrize("kind", RUNNERS)
@pytest.mark.parametrize("promise", PROMISES)
def test_a_runner_keeps(promise, kind):
    runner = kind()
    try:
        promise(runner)
    finally:
        runner.close()
