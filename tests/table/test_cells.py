"""In a real kernel: a table is put away when its cell is run again."""

import json

import nbformat
from jupyter_client.manager import start_new_kernel
from nbclient import NotebookClient

TABLE = "table = play(mole.new_game(), seats=['random', 'random']); tables.append(table); table"
COUNT = """
def count():
    me = psutil.Process()
    return [len(_instances), threading.active_count(), len(me.open_files()), len(me.children())]
"""


def test_a_table_outlives_its_cell_being_cut(saves):
    """JupyterLab reports a cell that was cut as deleted, even once it has been pasted."""
    manager, kernel = start_new_kernel()
    try:
        table = "from tablegames import mole, play; table = play(mole.new_game())"
        for code, metadata in (
            (table, {"cellId": "table"}),
            ("assert table.widget.comm", {"cellId": "other", "deletedCells": ["table"]}),
        ):
            request = {"code": code, "silent": False}
            kernel.shell_channel.send(
                kernel.session.msg("execute_request", request, metadata=metadata)
            )
            assert kernel.get_shell_msg(timeout=60)["content"]["status"] == "ok"
    finally:
        kernel.stop_channels()
        manager.shutdown_kernel(now=True)


def test_running_a_cell_again_frees_its_table_and_no_other(saves):
    imports = (
        "import json, psutil, threading, time\nfrom ipywidgets.widgets.widget import _instances\n"
        "from tablegames import mole, play\ntables = []\nother = play(mole.new_game())"
    )
    begun = "while not table.state.view(0).trail: time.sleep(0.05)\ncounts.append(count())"
    report = "print(json.dumps([counts, [bool(t.widget.comm) for t in (other, *tables)]]))"
    cells = [f"{imports}\ncounts = []{COUNT}", TABLE, begun, *[TABLE] * 5, begun, report]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook, timeout=120, store_widget_state=False).execute()
    (before, after), is_open = json.loads(notebook.cells[-1].outputs[0].text)
    assert is_open == [True, *[False] * 5, True]
    assert after[0] == before[0] and all(
        now <= then + 2 for then, now in zip(before, after, strict=True)
    )
