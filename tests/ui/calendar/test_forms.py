import pytest

from studio.core.errors import InputError
from studio.core.recipe import WEEKDAYS
from studio.games import GAMES
from studio.ui.calendar import forms
from tests.workspace.january import day


def test_the_fill_form():
    form = {"first": "2031-01-06", "last": "2031-01-08", "gems": "3", "walls": "", "seed": " ", "rung": "trial"}
    assert forms.read_errand(form, GAMES["beamzag"]) == (day(6), 3, None, {"gems": 3}, "trial")
    for change, cause in (
        ({"last": "2031-01-01"}, "before"),
        ({"last": "2931-01-01"}, "limit"),
        ({"gems": "x"}, "Gems"),
    ):
        with pytest.raises(InputError, match=cause):
            forms.read_errand(form | change, GAMES["beamzag"])


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_weekday_form(game):
    form = {
        f"{weekday} {key}": str(value)
        for weekday, recipe in zip(WEEKDAYS, game.week, strict=True)
        for key, value in {**recipe.band._asdict(), **recipe.options, "rows": recipe.size[0], "columns": 9}.items()
    }
    week = forms.read_week(form, game)
    assert [(r.size, r.options, r.band) for r in week] == [((r.size[0], 9), r.options, r.band) for r in game.week]
    for key, value, cause in (("Friday rows", "17", "Friday.*3 to 16"), ("Monday low", "9999", "Monday.*wrong way")):
        with pytest.raises(InputError, match=cause):
            forms.read_week(form | {key: value}, game)
