"""The steps of each page of docs/guides/, in its order. None depends on which boards the generator makes."""

import datetime as dt
import json
import re
import shutil
import subprocess
from pathlib import Path

from playwright.sync_api import expect

from scripts.pictures.camera import Camera, Desk
from studio.analysis.rated_boards import rate_boards
from studio.files.boards import puzzle_values
from studio.files.dates import days_from
from studio.workspace import Workspace
from studio.workspace.filling.fill import fill
from tests.analysis.simulation import page_log, simulated

TODAY = dt.date.today()
THIS_MONDAY = TODAY - dt.timedelta(TODAY.weekday())
NEXT_MONTH = (TODAY.replace(day=1) + dt.timedelta(31)).replace(day=1)
FIRST_MONDAY = NEXT_MONTH + dt.timedelta(-NEXT_MONTH.weekday() % 7)
HALF_A_HEART = ((2, 3), (3, 2), (3, 4), (5, 4))


def first_board(desk: Desk) -> None:
    with desk.studio() as studio:
        editor = studio.part("design-middle"), studio.part("design-side")
        studio.sees("Exactly one answer")
        studio.click(4, 3, "right")
        expect(studio.root.get_by_text("Exactly one answer", exact=True)).to_have_count(0)
        studio.shoot("broken", *editor)
        studio.page.keyboard.press("Control+z")
        studio.sees("Nothing to repair")

        studio.press("New")
        studio.sees("Untitled 5×5")
        studio.press("Friday preset")
        studio.sees("Untitled 7×7")
        studio.field("Symmetry").select_option(label="Left-right")
        studio.press("Gem")
        for cell in HALF_A_HEART:
            studio.click(*cell)
        studio.press("Finish the board", "Lock what I painted")
        studio.shoot("sketch")
        studio.press("Complete my sketch")
        studio.button("Show more").wait_for()
        studio.shoot("offers", studio.dialog)
        studio.dialog.locator(".ps-offer").first.click()

        studio.tab("Details")
        studio.field("Title").fill("Valentine")
        studio.press("Save")
        studio.sees("Saved as")
        studio.tab("Reasoning")
        studio.button("Walk through").wait_for()
        studio.shoot("studio")
        studio.press("Walk through", "Next step")
        studio.shoot("reasoning", *editor)

        studio.press("Play it", "Back to the editor")
        studio.tab("Approve")
        studio.press("Next free: ")
        studio.sees("It fits a Friday")
        studio.press("Approve")
        studio.sign("Designer")
        studio.button("Export it").wait_for()
        studio.shoot("approved", studio.part("design-top"), studio.part("design-checks"))


def month(desk: Desk) -> None:
    with desk.studio() as studio:
        studio.new_workspace("daily")
        _fill(studio, FIRST_MONDAY, 28, picture="fill")
        studio.shoot("month")
        studio.root.locator(f'[data-date="{FIRST_MONDAY + dt.timedelta(3)}"] .ps-calendar-more').click()
        studio.press("Reroll…")
        studio.dialog.locator(".ps-offer").first.click()
        studio.sees("has a new draft")

        studio.tab("Analysis")
        studio.root.get_by_alt_text("weekday progression").wait_for()
        studio.shoot("analysis")

        studio.tab("Calendar")
        studio.open_tab("Review")
        studio.sees("It has exactly one answer")
        studio.press("Approve")
        studio.sign("Editor")
        studio.button("Approve all 27…").wait_for()
        studio.shoot("review")
        _approve_all(studio)

        studio.tab("Export")
        studio.sees("28 days")
        studio.shoot("export")
        _export(studio)


def season(desk: Desk) -> None:
    def plan(first: int, last: int, title: str) -> None:
        studio.press("Plan a period")
        studio.sees("Choose the period’s first day")
        studio.day(FIRST_MONDAY + dt.timedelta(first)).click()
        studio.sees("Choose its last day")
        studio.day(FIRST_MONDAY + dt.timedelta(last)).click()
        studio.field("Title").fill(title)

    def save(title: str) -> None:
        studio.dialog.get_by_role("button", name="Save").click()
        studio.sees(f"Planned “{title}”")

    with desk.studio() as studio:
        studio.new_workspace("daily")
        studio.press("Friday preset")
        studio.sees("Untitled 7×7")
        studio.press("Gem")
        for cell in {*HALF_A_HEART, *((row, 8 - column) for row, column in HALF_A_HEART)}:
            studio.click(*cell)
        studio.tab("Details")
        studio.field("Title").fill("Heart")
        studio.press("Save")
        studio.sees("Saved as")

        _fill(studio, FIRST_MONDAY, 91)
        plan(0, 13, "Launch")
        studio.field("Difficulty").select_option(label="Easier")
        studio.shoot("period", studio.dialog)
        save("Launch")
        plan(18, 18, "Anniversary")
        studio.press("Keep a picture…")
        studio.dialog.get_by_role("searchbox").fill("heart")
        expect(studio.dialog.locator("img")).to_have_count(1)
        studio.dialog.locator("img").click()
        save("Anniversary")
        studio.shoot("stripes", studio.part("calendar-main"))

        studio.open_tab("Weekday table")
        for name, value in (("Rows", "6"), ("Columns", "6"), ("Mirrors", "5")):
            studio.field(f"Thursday: {name}").fill(value)
        studio.sees("As saved: 7×7")
        studio.sees("the saved Thursday")
        studio.shoot("table", studio.part("calendar-main"))
        studio.press("From a date on…")
        studio.field("From").fill(str(FIRST_MONDAY + dt.timedelta(56)))
        save("New Thursdays")

        studio.tab("Month")
        studio.press("Weakest boards…")
        expect(studio.dialog.get_by_role("button", name="Replace all")).to_be_enabled()
        studio.shoot("weakest", studio.dialog)
        studio.dialog.get_by_role("button", name="Replace all").click()
        studio.sees(re.compile(r"Replaced \d+ boards"))
        studio.page.keyboard.press("Escape")

        studio.tab("Analysis")
        studio.tab("Plan")
        studio.root.get_by_alt_text("the band that the plan gives it").wait_for()
        studio.shoot("plan", studio.part("analysis-main"))


def team(desk: Desk) -> None:
    def git(folder: str, *arguments: str) -> None:
        identity = ["-c", f"user.name={folder.title()}", "-c", f"user.email={folder}@example.com"]
        subprocess.run(["git", *identity, *arguments], cwd=desk.home / folder, check=True, capture_output=True)

    def hand_over(sender: str, receiver: str) -> None:
        git(sender, "add", "boards")
        git(sender, "commit", "-m", "Work on the boards")
        git(receiver, "pull", "--no-rebase", "--no-edit", f"../{sender}")

    fill(Workspace.create(desk.home / "designer" / "boards"), FIRST_MONDAY + dt.timedelta(3), 4, seed=1)
    (desk.home / "editor").mkdir()
    for folder in ("designer", "editor"):
        git(folder, "init")
    hand_over("designer", "editor")
    with desk.studio("editor") as editor, desk.studio("designer") as designer:
        editor.tab("Calendar")
        editor.open_tab("Review")
        editor.sees("It has exactly one answer")
        editor.click(*Workspace(desk.home / "editor" / "boards").entries()[0].board.holding("*")[0])
        editor.field("Comment").fill("This gem gives the route away. Could it be harder?")
        editor.shoot("comment", editor.part("calendar-review"))
        editor.press("Needs changes")
        editor.sign("Editor")
        editor.sees("Sent ")
        hand_over("editor", "designer")

        designer.tab("Calendar")
        designer.open_tab("Review")
        designer.field("Only what awaits me").click()
        designer.sign("Designer")
        designer.sees("Editor: This gem")
        designer.press("Edit")
        designer.open_tab("Comments")
        designer.press("Row ")
        designer.shoot("answer", designer.part("design-middle"), designer.part("design-side"))
        designer.field("Comment").fill("It is the way in, so I would keep it.")
        designer.press("Hand it back")
        designer.sees("Handed ")

        # Both fill the same day, which git cannot notice.
        for folder in ("designer", "editor"):
            fill(Workspace(desk.home / folder / "boards"), FIRST_MONDAY + dt.timedelta(7), 1, seed=folder)
        git("editor", "add", "boards")
        git("editor", "commit", "-m", "Fill a Monday")
        hand_over("designer", "editor")
        editor.open_tab("Health")
        editor.sees("Clash")
        editor.shoot("health", *(editor.part("calendar-health").locator(tag) for tag in ("h3", "table")))


def live_game(desk: Desk) -> None:
    past = fill(Workspace.create(desk.home / ".past"), THIS_MONDAY - dt.timedelta(35), 36 + TODAY.weekday(), seed=1)
    days = [
        {"date": str(entry.date), "number": number, "board": puzzle_values(entry.board)}
        for number, entry in enumerate(past.entries, 401)
    ]
    days[21]["board"] = days[0]["board"]
    days[23]["board"]["mirrors"] += 1
    with desk.studio() as studio:
        studio.new_workspace("live")
        studio.tab("Export")
        _upload(studio, "Import a pack", "history.json", json.dumps({"days": days}).encode())
        studio.sees("Have players had these days?")
        studio.shoot("question", studio.dialog)
        studio.press("Yes, import as published")
        studio.sees("Imported, with remarks")
        studio.shoot("remarks", studio.dialog)
        studio.press("Close")

        studio.tab("Calendar")
        studio.shoot("history")
        studio.press("Fill the coming weeks")
        studio.sees(re.compile(r"Generated \d+ drafts"))
        studio.open_tab("Review")
        _approve_all(studio, "Editor")

        shutil.copytree(desk.home / "boards/series/templates", desk.home / "live/series/templates", dirs_exist_ok=True)
        studio.tab("Export")
        studio.press("Template")
        studio.part("export-text").wait_for()
        studio.shoot("template")
        _export(studio)


def players(desk: Desk) -> None:
    with desk.studio() as studio:
        studio.tab("Export")
        studio.press("Web page")
        studio.root.get_by_label("Playtest").check()
        studio.field("To").fill(str(THIS_MONDAY + dt.timedelta(27)))
        studio.sees("28 days")
        studio.root.frame_locator("iframe").locator("#heading").wait_for()
        studio.shoot("playtest")
        _export(studio)

        plays = simulated(rate_boards(Workspace(desk.home / "boards")))
        studio.tab("Analysis")
        studio.tab("Plays")
        _upload(studio, "Upload logs", "simulated.json", page_log(plays))
        studio.sees(f"Imported {len(plays)} plays")
        studio.button("Adopt this fit").wait_for()
        studio.shoot("week", studio.part("analysis-main"))
        studio.press("The fit")
        studio.root.get_by_alt_text("time that players took").wait_for()
        studio.shoot("fit", studio.part("analysis-body"))
        studio.press("Adopt this fit")
        studio.button("Undo the fit").wait_for()

        dates = days_from(THIS_MONDAY, THIS_MONDAY + dt.timedelta(6))
        rows = [f"{date},{900 - 20 * day},{97 - 4 * day}%,{25 + 22 * day}" for day, date in enumerate(dates)]
        _upload(studio, "Upload logs", "simulated.csv", "\n".join(["date,players,solve rate,Time", *rows]).encode())
        studio.field("Take Time for").select_option("median_seconds")
        studio.sees("median 25 s")
        studio.shoot("columns", studio.dialog)
        studio.press("Import")
        studio.sees("Imported the totals")


def book(desk: Desk) -> None:
    with desk.studio() as studio:
        studio.tab("Export")
        studio.tab("Collection")
        studio.press("New collection")
        studio.field("Title").fill("Ten Beams")
        studio.press("Create")
        for number, title, easiest, hardest in ((1, "Warm-ups", 0, 1), (2, "Detours", 2, 4)):
            if number > 1:
                studio.press("Add a section")
            studio.field(f"Title of section {number}").fill(title)
            studio.page.keyboard.press("Enter")
            studio.press("Generate…")
            studio.field("Boards").and_(studio.dialog.locator("input")).fill("5")
            studio.field("Easiest").select_option(index=easiest)
            studio.field("Hardest").select_option(index=hardest)
            if number == 1:
                studio.shoot("generate", studio.dialog)
            studio.press("Generate")
            studio.sees(f"{5 * number} boards cannot be exported yet")
        studio.press("Order by difficulty", "Approve all 10")
        studio.sign("Editor")
        studio.sees("Approved 10 drafts")
        studio.shoot("collection", studio.part("export-checklist"), studio.part("export-preview"))

        studio.press("Title and look…")
        studio.field("Subtitle").fill("Laser puzzles, from gentle to expert")
        studio.field("Credits").fill("Generated with Puzzle Studio")
        studio.shoot("look", studio.dialog)
        studio.press("Save", "PDF")
        studio.root.get_by_label("Include hints").check()
        studio.field("Paper").select_option("6x9")
        studio.tab("Preview")
        studio.root.get_by_alt_text("A page of the PDF").first.wait_for()
        studio.shoot("pdf")
        _export(studio)


def _fill(studio: Camera, first: dt.date, days: int, picture: str = "") -> None:
    studio.tab("Calendar")
    studio.press("Fill the gaps…")
    studio.field("From").fill(str(first))
    studio.field("To").fill(str(first + dt.timedelta(days - 1)))
    if picture:
        studio.shoot(picture, studio.dialog)
    studio.root.get_by_label("Seed").fill("1")
    studio.press("Generate")
    expect(studio.day(first + dt.timedelta(20))).to_contain_text("Draft")
    studio.root.get_by_role("tab", name=re.compile(rf"Review\s*({days}|{days + 1})")).wait_for()


def _approve_all(studio: Camera, role: str = "") -> None:
    studio.press("Approve all ")
    studio.dialog.get_by_role("button", name="Approve").click()
    if role:
        studio.sign(role)
    studio.sees("No draft is waiting")


def _upload(studio: Camera, label: str, name: str, data: bytes) -> None:
    studio.root.get_by_label(label).set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def _export(studio: Camera) -> Path:
    """Press Export, and return the downloaded file."""
    with studio.page.expect_download() as waiting:
        studio.press("Export")
    download = waiting.value
    download.save_as(path := download.path().with_name(download.suggested_filename))
    return path


GUIDES = {
    guide.__name__.replace("_", "-"): guide for guide in (first_board, month, season, team, live_game, players, book)
}
