from dataclasses import replace

import pytest

from studio.core.errors import InputError
from studio.games import GAMES
from studio.ui.calendar import forms
from studio.workspace.filling.orders import Theme
from studio.workspace.series.settings import default_settings
from tests.workspace.january import day


def test_the_fill_form():
    form = {"first": "2031-01-06", "last": "2031-01-08", "gems": "3", "walls": "", "seed": " ", "deduction": "trial"}
    form |= {"motif": "", "symmetry": "diagonal", "symmetric_gems": True, "guessing": False}
    theme = Theme({"gems": 3}, "trial", None, "diagonal", True)
    assert forms.read_fill(form, GAMES["beamzag"]) == (day(6), 3, None, theme)
    for change, cause in (
        ({"last": "2031-01-01"}, "before"),
        ({"last": "2931-01-01"}, "limit"),
        ({"gems": "x"}, "Gems"),
    ):
        with pytest.raises(InputError, match=cause):
            forms.read_fill(form | change, GAMES["beamzag"])


@pytest.mark.parametrize("game", GAMES)
def test_the_weekday_table_is_what_is_saved_under_what_is_typed(game):
    settings, edits = default_settings(game), forms.TableEdits()
    assert edits.read(settings) == (list(settings.week), None, 1)
    edits.typed = {"Monday columns": "9", "Monday guessing": True, "first_number": "1"}
    assert edits.unsaved(settings) == {"Monday columns", "Monday guessing"}
    monday = settings.week[0]
    assert edits.read(settings)[0] == [replace(monday, size=(monday.size[0], 9), guessing=True), *settings.week[1:]]
    for key, value, cause in (("Friday rows", "17", "Friday.*3 to 16"), ("Monday low", "9999", "Monday.*wrong way")):
        edits.typed = {key: value}
        with pytest.raises(InputError, match=cause):
            edits.read(settings)
