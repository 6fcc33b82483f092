"""The editor's model, with no widget."""

import random
from dataclasses import replace

import pytest

import studio
from studio.core.errors import Refused
from studio.core.geometry import Port, Side, cells
from studio.core.symmetry import PATTERNS, TURN_RIGHT
from studio.games import GAMES
from studio.games.beamzag.lessons import WORKED_EXAMPLE
from studio.ui.editor import proof
from studio.ui.editor.brush import brush
from studio.ui.editor.model import EditorModel


@pytest.fixture
def editor():
    return EditorModel(WORKED_EXAMPLE)


def stroke(editor, tool, *squares, erase=False):
    editor.pick(tool)
    editor.press(squares[0], erase)
    for square in squares[1:]:
        editor.drag(square)
    editor.release()


def test_a_drag_paints_every_cell_and_is_undone_in_one_step(editor):
    stroke(editor, "wall", (1, 1), (1, 2), (0, 2), (1, 3))
    assert editor.board.grid[0] == "###."
    editor.undo()
    assert editor.board == WORKED_EXAMPLE and not editor.can_undo
    editor.redo()
    assert editor.board.grid[0] == "###."


def test_clicks_with_the_mirror_cycle_through_both_leans(editor):
    seen = []
    for _ in range(3):
        stroke(editor, "mirror", (1, 1))
        seen.append(editor.board[1, 1])
    assert seen == ["/", "\\", "."]


def test_a_drag_that_begins_by_lifting_a_gem_lifts_only_gems(editor):
    stroke(editor, "gem", (3, 3), (3, 4), (2, 2), (4, 3))
    assert editor.board.grid == ("....", "...\\", "/../", "..#.")


def test_the_right_button_erases_whatever_the_tool(editor):
    stroke(editor, "laser", (4, 3), (3, 3), erase=True)
    assert editor.board.grid[2:] == ("/../", "....")


def test_a_laser_dragged_past_the_socket_leaves_it_in_place(editor):
    stroke(editor, "gem", (2, 0), (4, 0), (5, 1), (5, 2))
    assert editor.board.fixtures == {"laser": Port(Side.BOTTOM, 2), "socket": Port(Side.BOTTOM, 1)}


def test_a_drag_that_ends_where_it_began_leaves_no_history(editor):
    stroke(editor, "gem", (2, 0), (3, 0), (2, 0))
    assert not editor.can_undo


def test_a_fixture_tool_takes_the_nearest_port(editor):
    stroke(editor, "socket", (2, 4))
    assert editor.board.fixtures["socket"] == Port(Side.RIGHT, 2)


def test_growing_at_the_top_moves_the_content_and_the_ports_down(editor):
    assert editor.resize(Side.TOP, 1) == []
    assert editor.board.grid == ("....", *WORKED_EXAMPLE.grid)
    assert editor.board.fixtures["laser"] == Port(Side.LEFT, 3)


def test_every_loss_is_named(editor):
    assert editor.resize(Side.BOTTOM, -1) == ["the wall at row 4, column 3 is gone"]
    assert editor.shift(Side.LEFT) == ["the mirror at row 3, column 1 is gone", "the socket moved to bottom 1"]
    editor.setting("twin", True)
    assert editor.setting("twin", False) == ["the square laser is gone", "the square socket is gone"]


def test_locks_follow_their_cells(editor):
    stroke(editor, "lock", (1, 1), (1, 2))
    editor.transform(TURN_RIGHT)
    assert editor.snapshot.locked == {(1, 4), (2, 4)}
    editor.resize(Side.TOP, -1)
    assert editor.snapshot.locked == {(1, 4)}


def test_undo_leaves_the_labels_alone(editor):
    stroke(editor, "wall", (1, 1))
    editor.labels = editor.labels._replace(title="Mine")
    editor.undo()
    assert editor.board.labels.title == "Mine"


def test_a_preset_makes_the_board_fit_its_weekday(editor):
    sunday = editor.game.week[6]
    editor.preset(sunday)
    assert editor.board.size == sunday.size and not editor.game.rules.misfits(editor.board, sunday)
    assert editor.board[4, 3] == "#"


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_any_edits_can_be_drawn_kept_and_undone(game):
    rng, editor = random.Random(1), EditorModel(first := game.editing.blank(game.week[1]))
    for _ in range(400):
        height, width = editor.board.size
        squares = [(rng.randint(0, height + 1), rng.randint(0, width + 1)) for _ in range(3)]
        setting, side = rng.choice(game.editing.settings(editor.board)), rng.choice(list(Side))
        match rng.randrange(8):
            case 0:
                editor.resize(
                    side, 1 if min(height, width) < 5 else -1 if max(height, width) > 7 else rng.choice((1, -1))
                )
            case 1:
                editor.shift(side)
            case 2:
                editor.transform(TURN_RIGHT)
            case 3:
                editor.setting(setting.name, min(rng.randint(*setting.span), 3) if setting.span else not setting.value)
            case _:
                stroke(editor, rng.choice(editor.tools).name, *squares, erase=rng.random() < 0.2)
        assert game.rules.scene(editor.board, focus=editor.focus).size == editor.board.size
        assert studio.loads(studio.dumps(editor.board), finished=False).puzzle == editor.board.puzzle
    while editor.can_undo:
        editor.undo()
    assert editor.board == first


@pytest.mark.parametrize(
    ("board", "headline"),
    [
        (WORKED_EXAMPLE, "Exactly one answer"),
        (WORKED_EXAMPLE.painted((4, 3), "."), "Two answers: they part at row 2, column 3"),
        (WORKED_EXAMPLE.painted((4, 1), "#"), "No answer"),
        (
            GAMES["beamzag"].editing.with_setting(WORKED_EXAMPLE, "mirrors", 4),
            "A shortcut wins with 3 of the 4 mirrors",
        ),
    ],
)
def test_the_verdict_is_a_plain_sentence(board, headline):
    assert proof.verdict_text(board, proof.prove(board, studio.Watch()), None).headline == headline


def test_the_lock_holds_a_fixture_without_moving_it(editor):
    stroke(editor, "lock", (2, 0), (3, 0))
    assert editor.snapshot.locked_fixtures == {"laser"} and editor.board == WORKED_EXAMPLE
    editor.shift(Side.TOP)
    editor.lock_painted()
    assert editor.snapshot.locked_fixtures == {"laser"} and len(editor.snapshot.locked) == 6
    stroke(editor, "lock", (1, 0))
    assert not editor.snapshot.locked_fixtures


@pytest.mark.parametrize("pattern", PATTERNS)
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_painting_with_a_symmetry_keeps_the_picture_symmetric(game, pattern):
    rng, editor = random.Random(2), EditorModel(game.editing.blank(game.week[1]))
    editor.pattern, size, governed = pattern, editor.board.size, editor.symmetric_glyphs.replace("W", "")
    tools = [tool.name for tool in editor.tools if tool.glyphs and tool.glyphs[0] in governed]
    for _ in range(60):
        stroke(editor, rng.choice(tools), rng.choice(cells(size)), erase=rng.random() < 0.3)
        held = set(editor.board.holding(governed))
        assert held == {PATTERNS[pattern].cell(size, cell) for cell in held}
    assert len(held) > 4


def test_gems_follow_a_symmetry_only_on_request(editor):
    editor.pattern, editor.whole_picture = "left-right", False
    stroke(editor, "gem", (1, 1))
    stroke(editor, "wall", (1, 2))
    assert editor.board.grid[0] == "*##."
    editor.pattern = "diagonal"
    editor.resize(Side.TOP, 1)
    assert editor.pattern is None


def test_typed_clues_survive_a_preset_and_their_loss_is_named():
    game = GAMES["reflection"]
    editor = EditorModel(typed := game.playing.lessons()[0].board.puzzle)
    assert editor.preset(replace(game.week[0], size=typed.size)) == []
    assert editor.board.puzzle == typed
    assert editor.setting("typed", False)[0] == "the text that you typed round the edge is gone"


def test_a_reworded_hint_follows_its_piece_through_moves_and_their_undoing(editor):
    editor.reword([(2, 4)], "Look at the gem")
    editor.resize(Side.LEFT, 1)
    editor.transform(TURN_RIGHT)
    editor.shift(Side.LEFT)
    stroke(editor, "wall", (1, 1))
    assert editor.labels.hints == ((5, 2, "Look at the gem"),) and editor.board[5, 2] == "/"
    editor.reword([(5, 2)], "Typed later")
    for _ in range(4):
        editor.undo()
    assert editor.labels.hints == ((2, 4, "Typed later"),)
    assert studio.edit(editor.board, turn=1, flip="left-right").labels.hints == ((4, 2, "Typed later"),)
    for _ in range(4):
        editor.redo()
    assert editor.labels.hints == ((5, 2, "Typed later"),)


def test_a_mirrored_stroke_leaves_a_locked_cell_alone(editor):
    stroke(editor, "lock", (1, 4))
    editor.pattern = "left-right"
    stroke(editor, "wall", (1, 1), (1, 2))
    assert editor.board.grid[0] == "###."
    stroke(editor, "lock", (1, 3))  # and its image
    editor.pattern = None
    stroke(editor, "lock", (1, 2))
    editor.pattern = "left-right"
    stroke(editor, "eraser", (1, 2))
    assert editor.board.grid[0] == "#.#."
    assert "1,2" not in brush(editor).images and brush(editor).images["1,3"] == (1, 2)


@pytest.mark.parametrize("cell", [(2, 4), (2, 3)], ids=["a mirror", "an empty cell"])
def test_adopting_an_answer_never_changes_a_locked_cell(cell):
    editor = EditorModel(board := WORKED_EXAMPLE.painted((4, 3), "."))
    [rival] = set(studio.solve(board).answers) - {board.answer}
    stroke(editor, "lock", cell)
    with pytest.raises(Refused, match="locked at row {}, column {}".format(*cell)):
        editor.lay(rival)
    assert editor.board == board
    editor.unlock()
    stroke(editor, "lock", (2, 2))
    editor.lay(rival)
    assert editor.board.answer == rival


@pytest.mark.parametrize("recipe", GAMES["beamzag"].week)
def test_the_ports_of_a_blank_weekday_suit_its_tray(recipe):
    blank = GAMES["beamzag"].editing.blank(recipe)
    # Every mirror swaps a beam between a row and a column.
    ports_on_rows = sum(port.side in (Side.LEFT, Side.RIGHT) for port in blank.fixtures.values())
    assert ports_on_rows % 2 == blank.tray % 2
