from random import Random

import pytest

import studio
from studio.games.reflection.clues import Bounce
from tests.games.reflection.literal import layout

SOLVED = layout("./.. .... ..#. ....")
TYPED = """game = "reflection"
stock = "/ #"
grid = '''
. . . .
. . . .
. . . .
. . . .
'''
[clues]
top = ["green 4", "green 2", "yellow 6", "green 4"]
right = ["green 6", "green 4", "yellow 4", "green 4"]
bottom = ["green 4", "green 6", "yellow 4", "green 4"]
left = ["green 2", "green 4", "yellow 6", "green 4"]
"""
ONCE = TYPED.replace("yellow 6", "yellow 5").replace("yellow 4", "yellow 3")


def test_typed_clues_are_solved_without_a_layout():
    board = studio.loads(TYPED)
    assert board == SOLVED.puzzle == studio.loads(studio.dumps(board))
    assert studio.solve(board) == ("unique", 1, True, (SOLVED.answer,))


def test_the_yellows_tell_how_a_bounce_counts():
    assert studio.loads(ONCE).bounce is Bounce.ONCE
    assert studio.solve(studio.loads(ONCE)).answers == (SOLVED.answer,)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("green ", "Green"),
        ("yellow ", " y  "),
        ("top", "TOP"),
        ('"/ #"', '"#/"'),
        ('"/ #"', '["/", "#"]'),
        ('"/ #"', '"/, #"'),
        ('["green 4", "green 2", "yellow 6", "green 4"]', '"g4, g2, y6, g4"'),
    ],
)
def test_other_spellings_read_the_same(old, new):
    assert studio.loads(TYPED.replace(old, new)) == SOLVED.puzzle


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('["green 2"', '["green 9"', 'top 2: "green 2" has no partner; left 1: "green 9" has no partner'),
        ('"yellow 6"', '"yellow 5"', 'top 3: "yellow 5" is odd, but "yellow 4" at right 3 is even'),
        ("stock", 'bounce = "once"\nstock', 'top 3: "yellow 6" is even, but bounce = "once"'),
        ("stock", 'bounce = "onse"\nstock', 'Did you mean "once"'),
        (', "green 4"]', "]", "top: 3 clues for 4 ports, so top 4 has none"),
        (', "green 4"]', ', "green 4", "gray 1"]', "top 5 is off the edge"),
        ('"green 2"', '"blue 2"', 'top 2: "blue 2" is not a clue'),
        ('"green 2"', "2", 'top 2: "2" is not a clue'),
        ('"green 2"', '"?"', "top 2: the clue is missing"),
        ('"yellow 6"', '"gray 0"', 'top 3: "gray 0" cannot be right'),
        ('"yellow 6"', '"gray 999999"', "1 to 36 cells"),
        ("left =", "lefft =", 'Did you mean "left"'),
        ('stock = "/ #"', "", '"stock" is missing'),
        ('"/ #"', '""', "the stock is empty"),
        ('"/ #"', "2", "stock: expected glyphs"),
        ('"/ #"', '"/ x #"', 'unknown glyph "X"'),
        ('"/ #"', '"/ W W"', "belongs in the grid"),
        ('"/ #"', f'"{"#" * 41}"', "41 pieces; the limit is 40"),
        (". . . .", ". W . .", r"1 warp \(row 1, column 2\)"),
        (". . . .", ". * . .", 'row 1, column 2: unknown glyph "\\*"'),
    ],
)
def test_a_fault_is_named(old, new, words):
    with pytest.raises(studio.BoardError, match=words):
        studio.loads(TYPED.replace(old, new, 1))


def test_a_half_finished_board_is_not_solved():
    with pytest.raises(studio.BoardError, match="1 warp"):
        studio.solve(SOLVED.painted((1, 1), "W"))


def test_mutated_text_is_solved_or_refused():
    random, solved = Random(3), 0
    for _ in range(400):
        at = random.randrange(len(TYPED))
        text = TYPED[:at] + random.choice(["", "1", "8", "W", "O", "L", '"', ",", "[", " ", "-"]) + TYPED[at + 1 :]
        try:
            board = studio.loads(text)
        except studio.BoardError:
            continue
        solution = studio.solve(board)
        assert solution.verdict != "unknown" and all(map(board.is_answer, solution.answers))
        solved += 1
    assert solved > 20
