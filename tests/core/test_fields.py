import pytest

from studio.core import fields
from studio.core.errors import BoardError
from studio.core.words import counted, did_you_mean, listed

KNOWN = ("laser", "socket")


def test_keys_are_read_whatever_their_case():
    assert fields.table({" Laser ": 1}, "beams", KNOWN) == {"laser": 1}


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("left 2", "beams: expected a table with the keys laser"),
        ({"lazer": 1}, 'beams: unknown key "lazer". Did you mean "laser"?'),
        ({"colour": 1}, 'beams: unknown key "colour". Use laser or socket.'),
        ({"laser": 1, "LASER": 2}, 'beams: the key "laser" is given twice'),
        ({"socket": 1}, 'beams: the key "laser" is missing'),
    ],
)
def test_a_bad_table_names_its_fault(value, message):
    with pytest.raises(BoardError) as refusal:
        fields.table(value, "beams", KNOWN, ["laser"])
    assert str(refusal.value) == message


@pytest.mark.parametrize("value", [3, 3.0, "3", " +3 ", "3.00"])
def test_whole_numbers_as_people_type_them(value):
    assert fields.whole_number(value, "mirrors") == 3


@pytest.mark.parametrize("value", [True, 3.5, "", "3 4", None, [3], float("inf"), "9" * 5000])
def test_what_is_not_a_whole_number(value):
    with pytest.raises(BoardError, match=r"^mirrors: .{,45} is not a whole number"):
        fields.whole_number(value, "mirrors")


def test_words_ignore_case_and_suggest_a_spelling():
    assert fields.word(" Twice", "bounce", ("once", "twice")) == "twice"
    with pytest.raises(BoardError, match='Did you mean "twice"'):
        fields.word("twise", "bounce", ("once", "twice"))


@pytest.mark.parametrize(
    "value", [". o .\n...\n. . #", "\r\n  .O.\r\n\r\n\t.\t.\t.\r\n..#\r\n", [".O.", ". . .", "..#"]]
)
def test_a_grid_whatever_its_spacing(value):
    assert fields.grid(value) == (".O.", "...", "..#")


@pytest.mark.parametrize(
    ("value", "message"), [(" \n", "empty"), (7, "expected rows"), ([1, 2], "expected rows"), (["." * 300] * 300, "16")]
)
def test_what_is_not_a_grid(value, message):
    with pytest.raises(BoardError, match=message):
        fields.grid(value)


def test_small_phrases():
    assert [counted(number, "gem") for number in (0, 1, 1200)] == ["0 gems", "1 gem", "1,200 gems"]
    assert [listed("abc"[:length]) for length in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert did_you_mean("x" * 100_000, KNOWN) == "Use laser or socket."
