"""The editor and the exported page work in a second engine."""

import datetime as dt
import json

import pytest

import studio
from tests.browser import driver
from tests.browser.firefox import find_firefox, firefox
from tests.packs.series import approved, small_boards

CONTROL, ESCAPE = "\ue009", "\ue00c"
PAINTED = "document.querySelector('.ps-board > canvas').toDataURL().length > 20000"


@pytest.mark.browser
@pytest.mark.skipif(not find_firefox(), reason="Firefox was not found: put it on PATH, or name it in STUDIO_FIREFOX")
def test_a_board_is_broken_and_mended_in_the_editor_and_another_is_won_on_the_page(tmp_path):
    series = approved(tmp_path / "series" / "boards", [(*small_boards(1), dt.date.today())])
    studio.export(page := tmp_path / "page.html", series.folder)
    with firefox() as tab:
        with driver.serving(tmp_path) as url:
            tab.open(url)
            tab.sees("Exactly one answer")
            tab.until(f"{PAINTED} && !document.getElementById('jupyterlab-splash')")
            _, _, top, left, span = json.loads(tab.until("document.querySelector('.ps-board-input').dataset.geometry"))
            tab.click(".ps-board-input", ((3 - left) / span, (4 - top) / span), button=2)
            tab.sees("wo answers")
            tab.press(CONTROL, "z")
            tab.sees("Exactly one answer")

            tab.open(page.as_uri())
        tab.until("document.querySelector('dialog[open]') !== null")
        tab.press(ESCAPE)
        for row, column, glyph in series.entries()[0].board.answer:
            for _ in range(1 + (glyph == "\\")):
                tab.click(f"#square-{row}-{column}")
        tab.until("document.getElementById('card').textContent.includes('🟩')")
