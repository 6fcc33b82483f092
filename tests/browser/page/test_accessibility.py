"""The page meets WCAG 2.2 AA: by axe-core, and in the ways that axe-core cannot see."""

from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

import studio
from studio.packs.pack import Options, Pack
from studio.workspace.collections.collection import Section
from studio.workspace.series.branding import Branding
from tests.browser.page.visitor import PHONE, days_from, frozen_boards, levels_of
from tests.workspace.samples import EXAMPLE

AXE = Path(__file__).parents[3] / ".ci/node_modules/axe-core/axe.min.js"
VIOLATIONS = """async () => {
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} ${node.target} ${node.failureSummary}`));
}"""
# The controls and texts that reach past the side of the window or of their own box, and numbers outside the picture.
CUT_OFF = """() => {
    const box = (element) => element.getBoundingClientRect();
    const picture = box(document.querySelector("#picture svg"));
    const wide = [...document.querySelectorAll("html, dialog, dialog > *, button, p, h2")].filter(
        (each) => each.checkVisibility() && !each.closest(".unseen") &&
            (box(each).right > innerWidth + 0.5 || box(each).left < 0 || each.scrollWidth > each.clientWidth + 1));
    const numbers = [...document.querySelectorAll("#picture .number")].filter(
        (each) => box(each).left < picture.left || box(each).top < picture.top);
    return [...wide, ...numbers].map((each) => each.outerHTML.slice(0, 80));
}"""


def dark_logo():
    logo = Image.new("RGBA", (90, 30))
    ImageDraw.Draw(logo).rectangle((10, 10, 80, 20), "#101010")
    logo.save(data := BytesIO(), "PNG")
    return data.getvalue()


def lightness(png):
    """The mean of a screenshot, from 0 for black to 255 for white."""
    return Image.open(BytesIO(png)).convert("L").resize((1, 1), Image.Resampling.BOX).getpixel((0, 0))


@pytest.mark.skipif(not AXE.exists(), reason="axe-core was not found: run `npm install --prefix .ci`")
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_fault_on_any_screen(visit, theme):
    def check(screen):
        if not visitor.page.evaluate("'axe' in window"):
            visitor.page.evaluate(AXE.read_text(encoding="utf-8"))
        assert visitor.page.evaluate(VIOLATIONS) == [], screen

    def check_dialog(name):
        visitor.button(name).click()
        check(name)
        visitor.button("Close").click()

    device = {**PHONE, "color_scheme": theme, "reduced_motion": "reduce"}
    branding = Branding(accent="#e8a000" if theme == "light" else "#2030a0", url="https://example.org")
    visitor = visit(Pack(days_from("2027-01-04", [EXAMPLE] * 2), branding=branding), "2027-01-05 12:00", **device)
    visitor.win(EXAMPLE)
    check("a win")
    for name in "Boards", "Statistics", "How to play":
        check_dialog(name)
    visitor.page.evaluate("location.hash = '2027-01-04'")
    visitor.button("Hint (2)").click()
    check("a hint on a past board")

    levels = levels_of(frozen_boards("reflection"), [Section("First", text="A lesson.")], [0, 0])
    visitor = visit(levels, "2027-01-05 12:00", Options(playtest=True), **device)
    check("a level of Reflection")
    check_dialog("Give up")


def test_a_screen_reader_is_told_where_the_beam_runs_and_of_the_win(visit):
    visitor = visit(days_from("2027-01-04", [EXAMPLE]), "2027-01-04 12:00")
    page, status = visitor.page, visitor.page.locator("#announcer[role=status]")
    expect(page.locator("#squares")).to_have_accessible_description("The beam runs from left 2, right to right 2.")
    page.dblclick("#square-2-3")
    expect(status).to_have_text(
        "Row 2, column 3: backslash mirror, lit. 2 of 2 gems lit. The beam stops at a wall. "
        "The beam runs from left 2, right to row 2, column 3, then down to row 4, column 3."
    )
    expect(page.locator("#square-2-1")).to_have_accessible_description("A beam passes here.")
    expect(page.locator("#square-2-4")).to_have_accessible_description("")
    page.keyboard.press("r")
    visitor.win(EXAMPLE)
    expect(status).to_contain_text("Solved! 6 taps")
    expect(status).to_contain_text("then left to row 3, column 1, then down to bottom 1.")


def test_nothing_is_cut_off_on_a_small_screen_and_the_piece_in_hand_shows_in_forced_colours(visit):
    grid = ["/..........|", "..\\......=..", "#.........O.", *["." * 12] * 9]
    large = studio.loads(f'game = "reflection"\ngrid = {[" ".join(row) for row in grid]}'.replace("\\\\", "\\"))
    boards = [frozen_boards("reflection")[1], large]
    visitor = visit(
        days_from("2027-01-04", boards), "2020-01-01 12:00", Options(playtest=True), reduced_motion="reduce"
    )
    page = visitor.page
    for number, (width, height) in (2, (390, 720)), (1, (320, 256)), (1, (568, 320)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(f"location.hash = '2027-01-0{3 + number}'")
        visitor.sees("#heading h2", f"No. {number}")
        assert page.evaluate(CUT_OFF) == [], (width, height)
        page.click("#stats")
        assert page.evaluate(CUT_OFF) == [], (width, height)
        visitor.button("Close").click()
    expect(visitor.button("Give up")).to_be_in_viewport(ratio=1)

    page.emulate_media(forced_colors="active")
    outlines = page.locator("#supply button").evaluate_all("(all) => all.map((b) => getComputedStyle(b).outlineStyle)")
    assert outlines[0] == "solid" and set(outlines[1:]) == {"none"}


def test_a_dark_logo_shows_in_the_dark_theme_and_that_theme_prints_on_white(visit):
    pack = Pack(days_from("2027-01-04", [EXAMPLE]), logo=dark_logo())
    page = visit(pack, "2027-01-04 12:00", color_scheme="dark").page
    assert lightness(page.screenshot()) < 60 and lightness(page.locator(".logo").screenshot()) > 150
    page.emulate_media(media="print")
    expect(page.locator("#picture rect").first).to_have_attribute("fill", "#fbfcff")
    assert lightness(page.screenshot()) > 220
    expect(page.locator("button:visible")).to_have_count(0)
