"""`studio.Editor` as an ipywidget."""

from dataclasses import replace

import ipywidgets
import pytest
import traitlets
from ipywidgets.widgets.widget import _instances

import studio
from studio.core.board import Labels
from studio.core.rating import Step
from studio.drawing.frames import crossed_cells
from studio.games import GAMES
from studio.games.beamzag.lessons import WORKED_EXAMPLE
from studio.ui.editor import finishing, proof
from studio.ui.kit.board_view import Touch
from tests.games.beamzag.literal import drawn
from tests.ui.pressing import Page, press, sees, wait

RIVALLED = {
    "beamzag": drawn("..... ..... *.... ..... #.*..", 6, "top 2", "top 4"),
    "reflection": studio.loads(r"""game = "reflection"
grid = ['.....', '...\.', '.\.\.', '.....', '..../']"""),
}


@pytest.fixture
def editors():
    made = []
    yield lambda *board: made.append(studio.Editor(*board)) or made[-1]
    for editor in made:
        editor.close()


def click(editor, square, erase=False):
    for phase in ("press", "release"):
        editor._frame.guard(editor._view.touch, Touch(phase, square, erase))


def test_painting_changes_the_value_and_a_linked_editor(editors):
    one, other, heard = editors(WORKED_EXAMPLE), editors(), []
    traitlets.link((one, "value"), (other, "value"))
    other.observe(lambda change: heard.append(change["new"]), "value")
    click(one, (4, 3), erase=True)
    assert heard == [one.value] == [WORKED_EXAMPLE.painted((4, 3), ".")]
    sees(other._frame, "Two answers")
    press(other._frame, "Undo")
    assert one.value == WORKED_EXAMPLE


def test_the_value_can_be_set_to_a_board_of_either_game(editors):
    editor, board = editors(), GAMES["reflection"].playing.lessons()[0].board.labelled(Labels("Mine"))
    editor.value = board
    sees(editor._frame, "Fix the stock")
    assert editor.value == board
    with pytest.raises(traitlets.TraitError):
        editor.value = "board.toml"


def test_interact_passes_each_board(editors):
    editor, grids = editors(WORKED_EXAMPLE), []
    ipywidgets.interactive(lambda board: grids.append(board.grid[0]), board=editor)
    click(editor, (1, 1))
    assert grids[-1] == "/..."


def test_closing_frees_its_widgets():
    studio.Editor().close()
    before = len(_instances)
    studio.Editor().close()
    assert len(_instances) == before


def test_the_walkthrough_shows_only_what_is_proved_and_nothing_to_a_player(editors):
    editor, steps = editors(WORKED_EXAMPLE), studio.rate(WORKED_EXAMPLE).steps
    frame, state = editor._frame, editor._state
    press(frame, "Reasoning")
    sees(frame, steps[0].text)
    assert any(step.rays for step in steps)
    for index, step in enumerate(steps):
        frame.guard(state.show_step, index, -1)
        scene, marks = editor._view._pane.picture()
        assert not any(tile.flagged for tile in scene.tiles)
        sure, sketched = scene.rays, marks.tried.rays if marks.tried else ()
        assert (sure, sketched) == (((), step.rays) if step.sketch else (step.rays, step.tried_rays))
        for case in step.cases[:1]:
            frame.guard(state.show_step, index, 0)
            tried = editor._view._pane.picture()[1].tried
            assert {tile.cell for tile in tried.tiles} >= {piece[:2] for piece in case.pieces}
            assert case.text in Page(frame).text
    frame.guard(state.show_player_view, True)
    assert not any(step.text in Page(frame).text for step in steps)
    assert not {tile.cell for tile in editor._view._pane.picture()[0].tiles} & set(WORKED_EXAMPLE.holding("/\\"))


def test_a_reworded_hint_reaches_the_player(editors):
    editor, first = editors(WORKED_EXAMPLE), studio.rate(WORKED_EXAMPLE).hints[0].piece[:2]
    editor._frame.guard(editor._view._tabs["reasoning"].__self__.reword, first, "Start at the socket.")
    play = studio.Play(studio.loads(studio.dumps(editor.value)))
    play.hint()
    assert play.reason[0].text == "Start at the socket."


def test_each_piece_of_a_step_has_a_hint_of_its_own_to_reword(editors):
    board = studio.loads("game = 'reflection'\ngrid = ['....', '.../', '...\\', '....']")
    editor = editors(board)
    at = next(index for index, step in enumerate(studio.rate(board).steps) if len(step.placed) == 2)
    press(editor._frame, "Reasoning")
    sees(editor._frame, "Walk through")
    editor._frame.guard(editor._state.show_step, at)
    editor._frame.guard(editor._view._tabs["reasoning"].__self__.reword, (2, 4), "Mine.")
    sees(editor._frame, "The hint for row 2, column 4 is in your words")
    sees(editor._frame, "Reword the hint for row 3, column 4")


def test_clues_are_typed_one_after_another(editors):
    game = GAMES["reflection"]
    editor = editors(game.editing.with_setting(game.editing.blank(game.week[0]), "typed", True))

    def enter(text):
        editor._frame.guard(wait(editor._frame, lambda page: page.forms)[0], {"text": text})

    for text in ("g5", "", "y4"):
        enter(text)
    click(editor, (0, 4))  # the port that is in focus already
    enter("gray 2")
    click(editor, (0, 1), erase=True)
    assert [str(clue or "") for clue in editor.value.clues[:5]] == ["", "", "yellow 4", "gray 2", ""]


def marks_when(editor, holds):
    return wait(editor._frame, lambda _: holds(marks := editor._view._pane.picture()[1]) and marks)


def test_the_overlay_counts_answers_and_points_at_the_closest_clicks(editors):
    editor = editors(board := WORKED_EXAMPLE.puzzle.painted((4, 3), ".").painted((3, 3), "."))
    press(editor._frame, "Wall")
    marks, counts = marks_when(editor, lambda marks: marks.outlooks), studio.what_if(board, count=True)
    assert {cell: each.answers for cell, each in marks.outlooks.items()} == {
        (row, column): count for (row, column, glyph), count in counts.items() if glyph == "#"
    }
    assert marks.closest and all(
        marks.outlooks[cell].answers > marks.outlooks[cell].shortcuts for cell in marks.closest
    )
    sees(editor._frame, "Answers after a click")


def test_only_clicks_that_keep_the_laid_route_stand_out(editors):
    board = drawn(r"....... ...*.\. ....... ....... ./.*./. .*..... .\...\.", 5, "left 2", "bottom 6")
    editor = editors(board)
    press(editor._frame, "Gem")
    marks = marks_when(editor, lambda marks: marks.outlooks)
    assert marks.outlooks[3, 1].answers == 1, "a gem off the route leaves another route as the one answer"
    assert set(marks.closest) == {(3, 6), (4, 6), (7, 5)}
    editor._frame.guard(editor._state.point_at, (3, 1))
    sees(editor._frame, "but not the one that you laid")


def test_undo_and_redo_say_what_they_did(editors):
    editor = editors(WORKED_EXAMPLE)
    press(editor._frame, "Wall")
    click(editor, (1, 1))
    click(editor, (2, 2), erase=True)
    editor._frame.guard(editor._view._toolbar.nudge, "mirrors", 1)
    for action, text in (
        (editor._state.undo, "Undone: Tray from 3 to 4."),
        (editor._state.undo, "Undone: erasing Gem at 2,2."),
        (editor._state.undo, "Undone: Wall at 1,1."),
        (editor._state.redo, "Redone: Wall at 1,1."),
    ):
        editor._frame.guard(action)
        sees(editor._frame, text)


def test_the_legend_explains_a_mirror_that_no_beam_hits(editors):
    sees(editors(WORKED_EXAMPLE.painted((1, 1), "/"))._frame, "no beam hits it")


def test_the_tools_of_twins_go_by_their_shapes(editors):
    game = GAMES["beamzag"]
    editor = editors(game.editing.blank(game.week[6]))
    sees(editor._frame, "A blank Sunday")
    assert all(
        f"{shape} {thing}" in Page(editor._frame).text for shape in ("Round", "Square") for thing in ("laser", "socket")
    )


def test_pointing_at_a_tick_names_the_opening_and_crux_that_the_click_would_give(editors):
    editor, rating = editors(WORKED_EXAMPLE.painted((4, 3), ".")), studio.rate(WORKED_EXAMPLE)
    rungs = GAMES["beamzag"].difficulty.model.rungs
    press(editor._frame, "Wall")
    marks_when(editor, lambda marks: (4, 3) in marks.closest)
    editor._frame.guard(editor._state.point_at, (4, 3))
    sees(editor._frame, f"one answer. Opening: {rungs[rating.opening.rung]}. Crux: {rungs[rating.crux.rung]}.")


def test_pointing_at_a_clue_draws_the_route_that_it_rules_out(editors):
    editor = editors(WORKED_EXAMPLE.painted((1, 1), "#"))
    frame, state = editor._frame, editor._state
    marks_when(editor, lambda marks: marks.idle)
    sees(frame, "idle clue")
    frame.guard(state.point_at, (4, 3))
    sees(frame, "This wall rules out the dotted route")
    marks = marks_when(editor, lambda marks: marks.ghost)
    assert (4, 3) in crossed_cells(marks.ghost.rays) and marks.lit == ((4, 3),)
    frame.guard(state.point_at, (1, 1))
    sees(frame, "This wall is idle")
    frame.guard(state.show_player_view, True)
    frame.guard(state.point_at, (4, 3))
    assert state.resting_on is None and "rules out" not in Page(frame).text


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_blank_friday_is_not_greeted_with_faults_and_its_weekday_does_not_stick(editors, game):
    editor = editors(game.editing.blank(game.week[0]))
    press(editor._frame, "Friday preset")
    sees(editor._frame, "A blank Friday")
    assert editor.value == game.editing.blank(game.week[4])
    assert "Repairs" not in Page(editor._frame).buttons and not editor._state.offers.pending
    editor.value = game.editing.blank(replace(game.week[0], size=(3, 9)))
    sees(editor._frame, "A blank board")
    assert "Friday" not in Page(editor._frame).text


def test_every_offer_names_its_opening_and_crux_and_a_chosen_crux_is_asked_for(editors, monkeypatch):
    editor, asked = editors(WORKED_EXAMPLE.painted((4, 3), ".")), []
    frame, rungs = editor._frame, GAMES["beamzag"].difficulty.model.rungs
    rating = studio.rate(studio.repair(editor.value)[0])
    sees(frame, f"Opening{rungs[rating.opening.rung]}Crux{rungs[rating.crux.rung]}")
    press(frame, "Finish the board")
    panel = editor._view._tabs["assistant"].__self__._finishing
    for wish in (("Opening", rating.opening.rung), ("Crux", rating.crux.rung), ("Motif", "detour")):
        frame.guard(panel.wish, *wish)
    monkeypatch.setattr(finishing, "aid_offers", lambda aid, board, request, watch: asked.append(request) or ())
    press(frame, "Finish my route")
    sees(frame, "Nothing was found")
    assert (asked[0].opening, asked[0].deduction, asked[0].motif) == (rating.opening.rung, rating.crux.rung, "detour")


def test_a_mistyped_clue_shifts_no_other_and_stays_on_show_until_it_is_mended(editors):
    layout = studio.loads("game = 'reflection'\ngrid = ['./.', '..#', '...']")
    editor = editors(replace(layout.puzzle, typed_clues=(None,) * 12))
    frame, clues = editor._frame, list(map(str, layout.clues))
    for text in [*clues[:2], "gren 3", *clues[3:]]:
        frame.guard(editor._view._pane.type_clue, {"text": text})
    assert editor.value.clues == (*layout.clues[:2], None, *layout.clues[3:])
    sees(frame, "“gren 3” at top 3 is not a clue")
    sees(frame, "Clue at top 3")
    frame.guard(editor._view._pane.type_clue, {"text": clues[2]})
    assert editor.value.clues == layout.clues
    wait(frame, lambda page: "is not a clue" not in page.text)


@pytest.mark.parametrize("name", RIVALLED)
def test_an_unfinished_board_shows_how_far_a_player_gets_and_can_still_be_painted(editors, name):
    editor = editors(board := RIVALLED[name])
    frame, (*facts, stuck) = editor._frame, studio.reason(board)
    press(frame, "Reasoning")
    marks, answers = marks_when(editor, lambda marks: marks.stuck), studio.solve(board, None).answers
    assert stuck.stuck and marks.stuck == stuck.cells and marks.ghost is None
    assert marks.lit and all(set(marks.lit) <= {piece[:2] for piece in answer} for answer in answers)
    sees(frame, stuck.text)
    assert all(step.text in Page(frame).text for step in facts) and "Crux" not in Page(frame).text
    click(editor, (1, 2))
    assert editor.value[1, 2] == "/"


def test_what_else_could_be_deduced_is_drawn_and_a_way_round_the_crux_is_pointed_out(editors, monkeypatch):
    rungs = GAMES["beamzag"].difficulty.model.rungs
    easy, hard = list(rungs)[:2]
    other = Step("Another way on.", easy, ((4, 4),), effort=1)
    steps = Step("The way in.", easy, (), effort=1), Step("The hard part.", hard, ((1, 1),), effort=5, others=(other,))
    rating = replace(studio.rate(WORKED_EXAMPLE), steps=steps)
    monkeypatch.setattr(proof, "rated_in_words", lambda board, watch: rating)
    editor = editors(WORKED_EXAMPLE)
    press(editor._frame, "Reasoning")
    sees(editor._frame, f"“{rungs[easy]}” may be a way round the crux")
    press(editor._frame, "Show")
    sees(editor._frame, other.text)
    assert editor._view._pane.picture()[1].lit == ((4, 4),)
    press(editor._frame, rungs[easy])
    assert editor._view._pane.picture()[1].lit == ((1, 1),)


def test_a_page_without_widgets_is_told_what_to_install(editors):
    assert "pip install jupyterlab_widgets==3." in editors(WORKED_EXAMPLE)._repr_mimebundle_()["text/html"]
