"""The analysis screen in JupyterLab: find a dip and fix it, filter, sort, report, and calibrate."""

import csv
import shutil

from playwright.sync_api import expect

from studio.analysis.rated_boards import rate_boards
from studio.core.board import Labels
from studio.workspace import Workspace
from tests.analysis.simulation import day, on, page_log, simulated, ten_weeks, totals

# Whether the picture has two pixels for each of its room's, both ways.
FILLS_ITS_ROOM = """image => Math.abs(image.naturalWidth - 2 * image.clientWidth) < 4
    && Math.abs(image.naturalHeight - 2 * image.clientHeight) < 4 && image.clientHeight > 400"""


def test_a_designer_mends_the_curve_and_calibrates_the_score(lab, tmp_path, tmp_path_factory):
    workspace = Workspace(shutil.copytree(ten_weeks(tmp_path_factory.getbasetemp()), tmp_path / "boards"))
    stray = workspace.save(on(workspace, 12), on(workspace, 12).board.labelled(Labels("<b>Stray</b>", "someone")))
    workspace.swap(stray.name, on(workspace, 1).name)
    window = lab()
    root, page = window.root, window.page

    window.tab("Analysis")
    window.sees("not yet calibrated on players")
    page.wait_for_function(FILLS_ITS_ROOM, arg=root.get_by_alt_text("weekday progression").element_handle())
    spike = root.locator("article", has_text="far harder than a usual Tuesday")
    spike.get_by_role("button", name="Swap").dblclick()
    expect(spike).to_have_count(0)
    assert workspace.entry(stray.name).date == day(12)
    window.button("Undo").first.click()
    expect(spike).to_be_visible()
    assert workspace.entry(stray.name).date == day(1)

    window.tab("Table")
    expect(spike).to_be_hidden()
    root.get_by_label("To", exact=True).fill(str(day(2)))
    window.sees("3 of 70 boards")
    for _ in range(2):
        window.button("Score").click()
    expect(root.get_by_role("table", name="Boards").locator("tbody tr").first).to_contain_text("<b>Stray</b>Tue 7 Jan")
    root.get_by_label("Author", exact=True).locator("visible=true").select_option(label="someone")
    window.sees("1 of 70 boards")
    with page.expect_download() as download:
        window.button("CSV").click()
    assert [row["file"] for row in csv.DictReader(download.value.path().read_text().splitlines())] == [stray.name]
    window.button("<b>Stray</b>").click()
    expect(window.board).to_be_visible()
    window.sees("<b>Stray</b>")

    window.tab("Analysis")
    window.tab("Plays")
    window.sees("Too few plays")
    uploads = {"bad.csv": b"date,seconds\n2127-01-06,3x", "log.json": page_log(simulated(rate_boards(workspace)))}
    files = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in uploads.items()]
    root.get_by_label("Upload logs").set_input_files(files)
    window.sees("bad.csv: line 2, seconds")
    window.sees("Imported 560 plays")
    window.button("Testers").first.click()
    window.button("simulated 3").click()
    window.sees("1–50 of 70")
    window.button("The fit").click()
    expect(root.get_by_alt_text("time that players took")).to_be_visible()
    assert workspace.settings.weights is None
    window.button("Adopt this fit").click()
    window.sees("The score is calibrated on players")
    assert workspace.settings.weights
    window.button("Undo the fit").click()
    window.sees("not yet calibrated on players")
    assert workspace.settings.weights is None

    week = [30, 45, 90, 60, 120, 170, 150]
    live = totals(lambda number: week[number % 7] + number % 3).replace(b"median seconds", b"Average time")
    root.get_by_label("Upload logs").set_input_files({"name": "live.csv", "mimeType": "text/csv", "buffer": live})
    dialog = root.get_by_role("dialog")
    expect(dialog.get_by_text(f"{day(0)}: 400 players, 90% solved, no time")).to_be_visible()
    dialog.get_by_label("Take Average time for").select_option("median_seconds")
    expect(dialog.get_by_text(f"{day(0)}: 400 players, 90% solved, median 30 s")).to_be_visible()
    window.button("Import").click()
    window.sees("Imported the totals of 70 days")
    window.button("The week").click()
    window.sees("Thursday plays easier than Wednesday in 10 of 10 weeks")
    before = workspace.settings.week[3].band
    window.button("Raise the band").click()
    window.sees("is above the boards that were played")
    assert workspace.settings.week[3].band.low > before.low and not window.errors

    root.get_by_text("Imports (2)").click()
    root.get_by_title("Take back live.csv").click()
    window.sees("Imports (1)")
    expect(root.get_by_text("Thursday plays easier")).to_have_count(0)
