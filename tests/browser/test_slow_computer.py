from playwright.sync_api import expect

from tests.browser.harness import TOO_SLOW

CELL = """from functools import cache
from tablegames.lessons import watch
@cache
def f(n):
    return n if n < 2 else f(n - 1) + f(n - 2)
watch(f, 9)"""


def test_scripts_that_came_too_late_hear_the_kernel(lab):
    with lab.notebook(CELL, run=False) as screen:
        screen.page.evaluate(TOO_SLOW)
        screen.run_all()
        expect(screen.widget).to_have_attribute("data-wired", "")
        screen.click("Last")
        expect(screen.widget.locator(".tg-grid")).to_contain_text("34")
        expect(screen.widget).not_to_have_attribute("data-lost", "")
