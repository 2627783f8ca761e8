import os

import pytest

from tests.browser.harness import CHROMIUM, Lab, chromium


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        reason = "no chromium on PATH, so the browser tests cannot run"
        pytest.fail(reason) if os.environ.get("TABLEGAMES_NEED_BROWSER") else pytest.skip(reason)
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="package")
def lab(browser, tmp_path_factory):
    with Lab(browser, tmp_path_factory.mktemp("lab")) as server:
        yield server
