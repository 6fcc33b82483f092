"""The Export screen in JupyterLab."""

import json
import re

from playwright.sync_api import expect

from studio.core.board import Labels
from studio.files.boards import puzzle_values
from studio.workspace import Status, Workspace
from studio.workspace.collections import files
from studio.workspace.review import designer
from tests.packs.series import picture, small_series
from tests.workspace.samples import EXAMPLE, day, monday


def test_clear_the_checklist_preview_release_download_and_import(lab, tmp_path):
    workspace = small_series(tmp_path / "boards", 2)
    workspace.add(monday(4), day(7))
    (template := workspace.folder / "series/templates/server.j2").parent.mkdir()
    template.write_text('{"id": {{ days[0].number }}}')
    designer.choose_name(workspace.folder, "Editor")
    window = lab()
    window.tab("Export")
    window.sees("2 days, No. 1 to 2")
    window.sees('"date": "2027-01-04"')

    start, end = (window.root.get_by_label(label, exact=True) for label in ("From", "To"))
    start.fill("2027-01-11")
    window.sees("is before From")
    end.focus()
    window.page.keyboard.type("0111")  # which passes through the 1st
    window.sees("It is a draft, not approved")
    expect(start).to_have_value("2027-01-11")
    expect(window.button("Export")).to_be_disabled()
    window.button("Approve").click()
    window.sees("Approved Mon 11 Jan 2027.")

    window.button("PDF").click()
    expect(window.root.get_by_alt_text("A page of the PDF")).to_have_count(3)
    window.button("Template").click()
    window.sees('{"id": 8}')

    window.button("JSON").click()
    window.root.get_by_label("Release").check()
    with window.page.expect_download() as download:
        window.button("Release").click()
    window.sees("Released 1 day")
    kept = tmp_path / "packs" / "beamzag-2027-01-11.json"
    assert (download.value.suggested_filename, download.value.path().read_bytes()) == (kept.name, kept.read_bytes())
    assert json.loads(kept.read_text())["days"][0]["number"] == 8
    assert workspace.entries()[-1].status is Status.PUBLISHED

    window.button("Web page").click()
    expect(window.button("Open to players")).to_have_attribute("aria-pressed", "true")
    window.root.get_by_label("Playtest").check()
    expect(window.root.frame_locator("iframe").locator("#heading")).to_contain_text("No. ")

    past = [{"date": f"2020-01-0{n}", "number": n, "board": puzzle_values(EXAMPLE)} for n in (1, 2)]
    file = {"name": "past.json", "mimeType": "application/json", "buffer": json.dumps({"days": past}).encode()}
    window.root.get_by_label("Import a pack").set_input_files(file)
    window.button("Yes, import as published").click()
    window.sees("Took 2 days as published")
    window.sees("It is a rerun of 2020-01-01")
    assert not window.errors


def test_build_a_collection_export_it_and_play_its_first_level(lab, tmp_path):
    workspace = Workspace.create(tmp_path / "boards")
    boards = {"Hard": EXAMPLE, "Soft": monday(2), "Spare": monday(3)}
    names = {title: workspace.add(board.labelled(Labels(title))).name for title, board in boards.items()}
    designer.choose_name(workspace.folder, "Editor")
    window = lab()
    keys, library = window.page.keyboard, window.root.locator(".ps-library")
    window.tab("Export")
    window.tab("Collection")
    window.root.locator(".ps-empty").get_by_role("button", name="New collection").click()
    expect(window.root.get_by_label("Title", exact=True)).to_be_focused()
    keys.type("Bonus <b>\n")
    sections = window.root.locator(".ps-export-section")

    def tile(title):
        return library.locator(f'[data-drag="{names[title]}"]')

    def holds(*titles):
        tiles = sections.locator(".ps-choice")
        expect(tiles).to_have_count(len(titles))
        for index, title in enumerate(titles):
            expect(tiles.nth(index)).to_have_attribute("aria-label", re.compile(f"No. {index + 1}: {title}"))

    tile("Hard").drag_to(sections.first)
    holds("Hard")
    tile("Spare").press("Enter")
    holds("Hard", "Spare")
    tile("Soft").drag_to(sections.locator(".ps-choice").nth(1))
    holds("Hard", "Soft", "Spare")
    sections.locator(".ps-choice").nth(2).click()
    expect(window.button("Move earlier")).to_be_visible()
    keys.press(",")
    holds("Hard", "Spare", "Soft")
    keys.press("Delete")
    holds("Hard", "Soft")
    window.button("Order by difficulty").click()
    holds("Soft", "Hard")
    keys.press("Control+z")
    holds("Hard", "Soft")
    window.root.get_by_label("Title of section 1").fill("Openers")
    keys.press("Enter")

    window.button("Title and look…").click()
    window.root.get_by_label("Web address").fill("example.com/bonus")
    logo = window.root.get_by_label("Choose a logo")
    logo.set_input_files({"name": "logo.png", "mimeType": "image/png", "buffer": b"words"})
    window.sees("logo.png: this is not a picture")
    logo.set_input_files({"name": "logo.png", "mimeType": "image/png", "buffer": picture()})
    expect(window.root.get_by_alt_text("The logo")).to_be_visible()
    window.button("Save").click()

    window.button("Approve all 2").click()
    window.button("Web page").click()
    window.sees("beamzag-bonus-b.html")
    with window.page.expect_download():
        window.button("Export").click()
    branding = files.load(workspace.folder, "bonus-b").collection.branding
    assert branding.url == "https://example.com/bonus" and branding.logo and not window.errors

    page = window.page.context.new_page()
    page.goto((tmp_path / "packs" / "beamzag-bonus-b.html").as_uri())
    expect(page.locator("#brand")).to_have_text("Bonus <b>")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator("#heading")).to_contain_text("Openers")
    for row, column, glyph in EXAMPLE.answer:
        for _ in range(1 + (glyph == "\\")):
            page.locator("#squares").get_by_role(
                "button", name=re.compile(f"^Row {row}, column {column}", re.I)
            ).click()
    expect(page.locator("#result")).to_contain_text("Flawless")
