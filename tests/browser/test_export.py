"""The Export screen in JupyterLab."""

import json

from playwright.sync_api import expect

from studio.workspace import Status
from tests.packs.series import FROZEN, small_series
from tests.workspace.samples import day, monday


def test_clear_the_checklist_preview_release_download_and_import(lab, tmp_path):
    workspace = small_series(tmp_path / "boards", 2)
    workspace.add(monday(4), day(7))
    window = lab()
    window.tab("Export")
    window.sees("2 days, No. 1 to 2")
    window.sees('"date": "2027-01-04"')

    window.root.get_by_label("From").fill("2027-01-11")
    window.sees("A draft, not approved")
    expect(window.button("Export")).to_be_disabled()
    window.button("Approve").click()
    window.sees("Approved 1 board")

    window.button("PDF").click()
    expect(window.root.get_by_alt_text("A page of the PDF")).to_have_count(3)
    window.button("Web page").click()
    expect(window.root.frame_locator("iframe").locator("#heading")).to_contain_text("No. 8")

    window.button("JSON").click()
    window.root.get_by_label("Release").check()
    with window.page.expect_download() as download:
        window.button("Release").click()
    window.sees("Released 1 day")
    kept = tmp_path / "packs" / "beamzag-2027-01-11.json"
    assert (download.value.suggested_filename, download.value.path().read_bytes()) == (kept.name, kept.read_bytes())
    assert json.loads(kept.read_text())["days"][0]["number"] == 8
    assert workspace.entries()[-1].status is Status.PUBLISHED

    window.root.get_by_label("Import a pack").set_input_files(FROZEN / "beamzag.zip")
    window.sees("Imported 2 boards, 1 approved")
    window.sees("The date has a board already")
    assert not window.errors
