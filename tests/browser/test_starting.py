"""Opening, reloading and stopping the studio, in JupyterLab and under --app."""

import json
import re
import shlex
import sys
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from studio.drawing.palette import LIGHT
from studio.ui.launch import plant_notebooks
from studio.workspace.workspace import Workspace
from tests.browser import driver

TRAP = "import pathlib; pathlib.Path({!r}, 'ran-' + pathlib.Path(__file__).name).touch()"


def lay_traps(home):
    """Modules named as those that the studio imports, or tries to, and a config file that switches tokens off."""
    plant_notebooks(home)
    for folder in (home, home / "notebooks"):
        for name in ("studio", "voila", "ipykernel_launcher", "anywidget", "numba", "numexpr"):
            (folder / f"{name}.py").write_text(TRAP.format(str(home)))
    (config := home / ".jupyter" / "jupyter_config_dir").mkdir(parents=True)
    for file in (home / "voila.json", config / "voila.json", config / "jupyter_server_config.json"):
        file.write_text(json.dumps({"Voila": {"token": ""}, "IdentityProvider": {"token": ""}}))


def needs_token(url, path):
    with pytest.raises(HTTPError, match="403"):
        urlopen(re.match(r"http://[^/]+/", url)[0] + path)


def is_at(window, workspace, *tabs):
    expect(window.root.get_by_label("Workspace").locator("option:checked")).to_contain_text(workspace)
    for tab in tabs:
        expect(window.root.get_by_role("tab", name=tab, selected=True).locator("visible=true")).to_have_count(1)


def move_to_reflections_calendar(window):
    window.root.get_by_label("Workspace").select_option(label="Reflection · boards/reflection")
    is_at(window, "Reflection")
    window.tab("Calendar")


def takes_keys(window):
    """With no click first. M is also the notebook's key for Markdown."""
    expect(window.root).to_be_focused()
    expect(window.board).to_be_visible()
    for tool in ("Gem", "Mirror"):
        window.page.keyboard.press(tool[0].lower())
        expect(window.button(tool)).to_have_attribute("aria-pressed", "true")


def test_a_notebook_runs_only_the_studio_and_keeps_its_keys_its_cell_and_its_place(lab, tmp_path):
    lay_traps(tmp_path)
    path = tmp_path / "notebooks" / "design.ipynb"
    notebook = json.loads(path.read_text())
    notebook["cells"][0] = {
        "cell_type": "markdown",
        "id": "a",
        "metadata": {},
        "source": notebook["cells"][0]["source"],
    }
    own = {"cell_type": "code", "id": "b", "metadata": {}, "outputs": [], "execution_count": None}
    notebook["cells"][1] = own | {"source": "import mine; mine.ANSWER"}
    path.write_text(json.dumps(notebook))
    (tmp_path / "notebooks" / "mine.py").write_text("ANSWER = 'beside the notebook'")

    window = lab()
    page = window.page
    needs_token(page.url, "api/contents")
    takes_keys(window)
    window.sees("Exactly one answer")
    page.locator(".ps-screen-cell").focus()
    page.keyboard.press("w")
    expect(window.button("Wall")).to_have_attribute("aria-pressed", "true")

    window.tab("Calendar")
    window.root.get_by_label("Workspace").select_option(label="Reflection · boards/reflection")
    page.reload()  # while the kernel is still closing one workspace's widgets and making the next one's
    is_at(window, "Reflection", "Calendar")
    window.root.get_by_role("tab", name="Review").click()
    expect(window.canvas).to_be_visible()
    expect(window.root.locator("[data-place*='page=Review']")).to_have_count(1)
    page.set_viewport_size({"width": 820, "height": 700})
    assert window.root.locator(".ps-header").evaluate("header => header.scrollWidth <= header.clientWidth")
    page.set_viewport_size({"width": 1366, "height": 768})

    page.get_by_role("button", name="Restart the kernel").first.click()
    before = window.root.element_handle()
    page.get_by_role("button", name="Confirm Kernel Restart").click()
    page.wait_for_function("root => !root.isConnected", arg=before)
    is_at(window, "Reflection", "Calendar", "Review")

    page.get_by_role("button", name="Cut this cell").click()
    page.get_by_role("button", name="Bring the studio back").click()
    is_at(window, "Reflection", "Calendar")
    assert not list(tmp_path.glob("ran-*")) and not window.outside

    page.get_by_text("mine.ANSWER").click()
    page.keyboard.press("Shift+Enter")
    expect(page.get_by_text("beside the notebook")).to_be_visible()


def works_on_other_keyboards(window):
    """A Mac's right click, a Russian layout, and a Safari from before `checkVisibility`."""
    page = window.page
    page.evaluate("delete Element.prototype.checkVisibility")
    page.keyboard.down("Control")
    window.click(4, 3)
    page.keyboard.up("Control")
    window.sees("wo answers")
    page.context.new_cdp_session(page).send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "ц", "code": "KeyW"})
    expect(window.button("Wall")).to_have_attribute("aria-pressed", "true")


def kernel_status(window, kernel):
    return window.page.request.get(re.match(r"http://[^/]+/", window.page.url)[0] + f"api/kernels/{kernel}").status


def test_the_app_keeps_each_tabs_edits_and_place_and_ends_the_kernels_that_it_leaves(browser, tmp_path):
    lay_traps(tmp_path)
    with driver.serving(tmp_path, "--app") as url:
        needs_token(url, "api/kernels/0000-0-0-0-0")
        window = driver.Window.open(browser, url)
        takes_keys(window)
        assert "studio.screen" not in window.page.inner_text("body")
        window.shows(3.025, 2.2, LIGHT.beams[0])
        works_on_other_keyboards(window)
        window.sees("Unsaved")
        stashes = driver.wait_for(lambda: list(tmp_path.glob("boards/.unsaved/*.json")))

        second = driver.Window.open(browser, url)
        second.sees("Exactly one answer")
        expect(second.root.get_by_text("Unsaved")).to_have_count(0)
        assert stashes[0].exists()
        second.page.context.close()

        move_to_reflections_calendar(window)
        expect(window.page).to_have_url(re.compile("reflection.*calendar"))
        kernel = json.loads(window.page.locator("#jupyter-config-data").text_content())["kernelId"]
        assert kernel_status(window, kernel) == 200
        window.page.reload()
        is_at(window, "Reflection", "Calendar")
        assert kernel_status(window, kernel) == 404
        window.tab("Design")
        window.root.get_by_label("Workspace").select_option(label="Beamzag · boards")
        window.sees("Your unsaved edits are back")
        assert not window.errors  # from here on, a widget that answers its stopped kernel raises "Cannot send"
    expect(window.page.get_by_role("alert").filter(has_text="The connection is lost")).to_be_visible()
    assert not list(tmp_path.glob("ran-*")) and not window.outside
    window.page.context.close()


def test_a_verdict_that_crosses_with_the_page_s_restoring_of_widgets_is_not_lost(browser, tmp_path):
    def reorder(socket):
        """Hold the reply with every widget's state back until the verdict has passed, with no verdict in it."""
        held, server = [], socket.connect_to_server()

        def pass_on(message):
            data = message if isinstance(message, bytes) else message.encode()
            if b"update_states" in data and not crossed:
                held.append(data.replace(b"A blank", b"A stale"))
            else:
                socket.send(message)
                verdicts.extend(re.findall(b"A blank", data))
            if held and verdicts:
                crossed.append(True)
                socket.send(held.pop())

        server.on_message(pass_on)

    crossed, verdicts = [], []
    Workspace.create(tmp_path / "boards", "reflection")
    with driver.serving(tmp_path) as url:
        window = driver.Window(browser.new_context().new_page())
        window.page.route_web_socket(re.compile("/channels"), reorder)
        window.page.goto(url)
        driver.wait_for(lambda: window.page.wait_for_timeout(50) or crossed)
        window.page.wait_for_timeout(1000)
        window.sees("A blank")
        window.page.context.close()


@pytest.mark.parametrize(("arguments", "wsl"), [((), {}), (("--app",), {"WSL_DISTRO_NAME": "x"})], ids=["lab", "app"])
def test_a_slow_browser_that_cannot_read_hidden_files_gets_a_working_studio(browser, tmp_path, arguments, wsl):
    opened = tmp_path / "opened.txt"
    note_address = f"import sys; open({str(opened)!r}, 'w').write(sys.argv[1])"
    program = shlex.join([sys.executable, "-c", note_address, "%s"])
    with driver.serving(tmp_path, *arguments, BROWSER=program, HOME=str(tmp_path), **wsl) as url:
        given = address = driver.wait_for(lambda: opened.exists() and opened.read_text())
        if not wsl:  # what other users can read on the command line must be of no use to them
            (file,) = tmp_path.glob("open-studio-*.html")
            assert given == file.as_uri() and not file.stat().st_mode & 0o077
            address = re.search('url=(.*)"', file.read_text())[1]
        assert address.startswith("http://127.0.0.1:") and url.partition("token=")[2] not in address

        window = driver.Window(browser.new_context(viewport={"width": 1366, "height": 768}).new_page())
        window.page.context.new_cdp_session(window.page).send("Emulation.setCPUThrottlingRate", {"rate": 2})
        driver.delay_scripts(window.page)  # throttling alone makes a widget late only on some runs
        window.page.goto(given)
        takes_keys(window)
        window.shows(3.025, 2.2, LIGHT.beams[0])
        window.click(4, 3, button="right")
        window.sees("wo answers")
        assert window.late_widgets and not window.errors and not list(tmp_path.glob("open-studio-*"))

        stranger = browser.new_context()
        assert "token" not in stranger.request.get(address, max_redirects=0).headers["location"]
        stranger.close()
        window.page.context.close()
