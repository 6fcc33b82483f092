import pytest
import tomli

from studio.files.toml_text import rewritten

OLD = {"game": "x", "week": {"monday": {"rows": 5, "band": [1, 2]}, "friday": {"rows": 7}}, "beams": [{"a": 1}]}
BEAMS = "beams = [{ a = 1 }]\n"


@pytest.mark.parametrize(
    "layout",
    [
        BEAMS + "week.monday.rows = 5\nweek.friday.rows = 7\nweek.monday.band = [1, 2]\n",
        BEAMS + "week = { monday = { rows = 5, band = [1, 2] }, friday.rows = 7 }\n",
        BEAMS + "week = {\n  monday = { rows = 5, band = [1, 2], },\n  friday = { rows = 7 },\n}\n",
        BEAMS + "[week]\nmonday.rows = 5\nfriday = { rows = 7 }\nmonday.band = [1, 2]",
        "[week.monday]\nrows = 5\nband = [1, 2]\n[[beams]]\na = 1\n[week.friday]\nrows = 7\n",
        "[week.friday]\nrows = 7\n[[beams]]\na = 1\n[week]\nmonday = { rows = 5, band = [1, 2] }",
    ],
    ids=range(6),
)
@pytest.mark.parametrize(
    "change",
    [
        {"title": "two\nlines", "beams": [{"a": 2}, {"a": 3}]},
        {"week": {"monday": {"rows": 6, "guessing": True}, "sunday": {"rows": 8}}},
        {"week": {"monday": 1}, "fits": {"1": {"weights": {"a b": 0.5}}}},
        {"week": None, "beams": None},
    ],
    ids=range(4),
)
def test_any_layout_takes_any_change_and_keeps_its_comment(layout, change):
    text = f'game = "x"  # mine\n{layout}'
    assert tomli.loads(text) == OLD
    new = {key: value for key, value in (OLD | change).items() if value}
    edited = rewritten(text, OLD, new, tomli.loads)
    assert tomli.loads(edited) == new and edited.count("# mine") == 1
