"""`remember` and `recurrence` in a real notebook, by keyboard, on a projector."""

from playwright.sync_api import expect

_CELL = """
from IPython.display import display
from tablegames.lessons import recurrence, remember

def doubles(n):
    table = [1] * n
    for i in range(1, n):
        table[i] = 2 * table[i - 1]

display(remember("plates"))
recurrence(lambda table, i, n: 2 * table[i - 1] if i else 1, doubles, 5)
"""


def test_each_step_works_by_keyboard_and_fits_a_projector(lab):
    with lab.notebook(_CELL, viewport={"width": 1280, "height": 720}) as screen:
        room = screen.page.locator(".jp-WindowedPanel-outer").bounding_box()
        screen.widget.get_by_label("how many runs are open").press("Space")
        expect(screen.widget.get_by_role("img", name="box “1 run”")).to_be_visible()
        assert screen.widget.bounding_box()["height"] <= room["height"]
        screen.widget.get_by_label("each open run's length").press("Space")
        expect(screen.widget.get_by_role("alert").first).to_contain_text("Enough!")
        screen.click("Last")
        expect(screen.widget).to_contain_text("total of 30")

        screen.look_at("Your rule is right")
        screen.widget = screen.page.locator(".tg-recurrence")
        expect(screen.widget.locator(".tg-arrow")).to_have_count(4)
        screen.widget.get_by_role("combobox").first.press("ArrowDown")
        expect(screen.widget).to_contain_text("def bottom_up(rows, n):")
        screen.widget.get_by_role("combobox").first.press("ArrowDown")
        expect(screen.widget).to_contain_text("Too early! table[4] needs table[3]")
