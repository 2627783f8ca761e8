"""The site on a stock nginx, in Firefox and in WebKit. `.ci/run` installs what this needs."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest

from tablegames import mole
from tests.browser.harness import wait_until
from tests.browser.player import Player
from tests.browser.site import IS_DRAWN, RUN, address, check_from_the_top_down

NGINX = """daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
    include "{types}"; default_type application/octet-stream; access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
    scgi_temp_path .;
    server {{ listen 127.0.0.1:{port}; root "{root}"; }}
}}"""


def needed(program):
    if not (path := shutil.which(program)) or not find_spec("selenium"):
        stop = pytest.fail if os.environ.get("TABLEGAMES_NEED_BROWSER") else pytest.skip
        stop(f"this needs selenium, and {program} on the PATH")
    return path


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def link(site):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        nginx = Path(needed("nginx")).resolve()
        types = nginx.parents[2] / "etc/nginx/mime.types"
        Path(folder, "conf").write_text(NGINX.format(port=port, root=site.parent, types=types))
        with running(nginx, "-p", folder, "-c", "conf"):
            wait_until(Path(folder, "nginx.pid").exists)
            yield f"http://127.0.0.1:{port}/{site.name}/"


@contextmanager
def firefox():
    driver, program = needed("geckodriver"), needed("firefox-esr")
    webdriver = import_module("selenium.webdriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    options.set_preference("network.proxy.type", 0)
    options.set_preference("network.dns.disabled", True)  # shuts out all other hosts
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


@contextmanager
def webkit():
    driver, screen = needed("WebKitWebDriver"), needed("Xvfb")
    webdriver = import_module("selenium.webdriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    flags = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with running(screen, *flags, stdout=subprocess.PIPE, text=True) as display:
        environment = os.environ | {"DISPLAY": f":{display.stdout.readline().strip()}"}
        service = webdriver.WebKitGTKService(driver, env=environment)
        with webdriver.WebKitGTK(options=options, service=service) as browser:
            yield browser


@pytest.mark.skipif(sys.platform != "linux", reason="it uses Debian's programs")
@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_table_a_tap_a_check_and_an_endless_recursion(link, launch):
    with launch() as browser:

        def python(code):
            run = f"({RUN})(arguments[0]).then(arguments[1], arguments[1])"
            return browser.execute_async_script(run, code)

        browser.set_script_timeout(120)
        browser.set_window_size(1366, 900)
        browser.get(address(link, "04_mole_and_gardener.ipynb"))
        wait_until(lambda: browser.execute_script(f"return {IS_DRAWN}"), seconds=180)

        canvas = wait_until(lambda: browser.find_elements("css selector", "[data-wired] canvas"))[0]
        field = next(each for each in Player(None, mole.new_game()).scene().targets if each.is_open)
        point = """const [canvas, x, y] = arguments;
            canvas.scrollIntoView({block: "center", behavior: "instant"});
            const frame = canvas.getBoundingClientRect(), zoom = frame.width / canvas.width * 2;
            return [frame.x + x * zoom, frame.y + y * zoom].map(Math.round)"""

        def tap_is_saved():
            """A tap can miss while the table scrolls into view, or be dropped as too late."""
            hand = import_module("selenium.webdriver").ActionChains(browser).w3c_actions
            place = browser.execute_script(point, canvas, field.x, field.y)
            hand.pointer_action.move_to_location(*place).click()
            hand.perform()
            return python("import glob; print(len(glob.glob('saved_games/*.json')))") == "1\n"

        wait_until(tap_is_saved)

        check = "from tablegames import lessons\nlessons.check('sets only', lambda plates: {})"
        assert "Right!" in python(check.format("sum(p for p in plates if plates.count(p) > 1)"))
        endless = "from functools import cache\n@cache\ndef down(n): return down(n - 1)\ndown(0)"
        assert "RecursionError" in python(endless)
        check_from_the_top_down(python)
