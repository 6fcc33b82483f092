"""The editor in a cell of the user's own notebook, on servers that the studio did not set up."""

from importlib.metadata import version

import nbformat
from playwright.sync_api import expect

from tests.browser import driver

CELL = """
import ipywidgets, studio
one, other, label = studio.Editor(), studio.Editor(), ipywidgets.Label()
ipywidgets.link((one, "value"), (other, "value"))
other.observe(lambda change: setattr(label, "value", f"Row 1 is {change.new.grid[0]}"), "value")
ipywidgets.VBox([ipywidgets.HBox([one, other]), label])
"""
# Notebook 7 hears each key on its way down to the focus. JupyterLab hears it on the way back up.
KEYS_AS_IN_NOTEBOOK_7 = """
const listen = document.addEventListener.bind(document);
document.addEventListener = (type, listener, options) => listen(type, listener, type === "keydown" || options);
"""


def test_linked_editors_keep_their_keys_and_name_what_the_server_lacks(browser, tmp_path):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(CELL)], metadata=kernel)
    nbformat.write(notebook, path := tmp_path / "cell.ipynb")
    with driver.serving(tmp_path) as url, browser.new_context() as context:
        window = driver.Window(page := context.new_page())
        page.add_init_script(KEYS_AS_IN_NOTEBOOK_7)
        page.goto(url.replace("notebooks/design.ipynb", "cell.ipynb"))
        expect(page.get_by_text("(ipykernel) | Idle")).to_be_visible()
        page.get_by_text("ipywidgets.VBox").click()
        page.keyboard.press("Control+Enter")
        boards, advice = window.board, page.get_by_text(f"anywidget=={version('anywidget')}")
        expect(boards).to_have_count(2)
        expect(advice.first).to_be_hidden()

        boards.first.focus()
        for key in ("m", "d", "d", "g", "Enter"):  # to a notebook, M makes Markdown of the cell and D, D deletes it
            page.keyboard.press(key)
        expect(page.get_by_text("Row 1 is *....")).to_be_visible()
        expect(boards.last).to_contain_text("row 1, column 1")
        page.keyboard.press("Control+s")
        driver.wait_for(lambda: "widget-view" in path.read_text(encoding="utf-8"))
        assert not window.errors

        page.route("**/extensions/anywidget/**", lambda route: route.abort())
        page.reload()
        expect(advice.first).to_be_visible()
