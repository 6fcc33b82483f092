from dataclasses import replace
from random import Random

import pytest

import studio
from studio.core.board import Labels
from studio.core.geometry import Port, Side
from studio.core.recipe import Band, Recipe
from studio.core.scene import Light, Sprite
from studio.core.symmetry import SYMMETRIES
from studio.games import GAMES
from studio.games.reflection.clues import Bounce
from tests.games.reflection.literal import EVERY_KIND, fired, layout, scattered, starts

GAME = GAMES["reflection"]
EXAMPLE = layout("./.W ..O. W.=. .\\..")
TOP_1, TOP_2, LEFT_1 = Port(Side.TOP, 1), Port(Side.TOP, 2), Port(Side.LEFT, 1)


def samples(count=60):
    random = Random(1)
    sizes = [(random.randint(3, 7), random.randint(3, 7)) for _ in range(count)]
    return [scattered(random, size, random.randint(1, 7), EVERY_KIND, warps=n % 2) for n, size in enumerate(sizes)]


def recipe(side=8, pieces=10, **switches):
    return Recipe((side, side), {"pieces": pieces, "holes": 0, "warps": 0, "corners": 0} | switches, Band(0, 1))


def test_clues_agree_with_a_tracer_that_joins_sides():
    for board in samples():
        held = {cell: board[cell] for cell in board.holding(board.GLYPHS)}
        assert [(clue.colour, clue.depth) for clue in board.clues] == [
            fired(held, board.size, *start) for start in starts(board.size)
        ]


@pytest.mark.parametrize(("bounce", "clue"), [(Bounce.TWICE, "yellow 10"), (Bounce.ONCE, "yellow 9")])
def test_a_bounce_in_the_fifth_cell(bounce, clue):
    assert GAME.rules.trace(layout("....# ..... .....", bounce=bounce)).data["clues"]["left"][0] == clue


def test_the_trace_says_where_each_beam_ends():
    data = GAME.rules.trace(EXAMPLE).data
    ends = {beam["from"]: beam["to"] for beam in data["beams"]}
    assert (ends["left 1"], ends["top 3"], ends["bottom 3"], ends["top 1"]) == ("top 2", None, "bottom 3", "bottom 4")
    assert data["clues"]["top"] == ["green 7", "green 2", "gray 2", "green 3"]


def test_turning_a_layout_turns_its_puzzle_and_keeps_its_identity():
    for board in samples(20):
        for symmetry in SYMMETRIES:
            turned = board.transformed(symmetry)
            assert turned.puzzle == board.puzzle.transformed(symmetry)
            assert turned.identity == board.identity == turned.puzzle.identity
    assert len({board.identity for board in samples(20)}) == 20


def test_the_fingerprint_is_that_of_the_puzzle_and_never_changes():
    dressed = replace(EXAMPLE, labels=Labels(title="A"), corners=True, fixed_stock=EXAMPLE.stock)
    assert dressed.fingerprint == EXAMPLE.puzzle.fingerprint == "33012add7f5b00fc"
    assert replace(EXAMPLE, bounce=Bounce.ONCE).fingerprint != EXAMPLE.fingerprint


def test_a_puzzle_never_shows_the_layout():
    written = GAME.rules.write(EXAMPLE.puzzle)
    assert (written["grid"], written["stock"]) == (["...W", "....", "W...", "...."], "/ \\ = O")


def test_laying_any_pieces_keeps_the_puzzle():
    for board in samples(20):
        for pieces in ((), board.answer[:-1], board.answer):
            assert board.with_answer(pieces).puzzle == board.puzzle
        assert board.puzzle.with_answer(board.answer) == board


def test_why_a_layout_is_not_an_answer():
    assert GAME.rules.why_not(EXAMPLE) is None
    assert GAME.rules.why_not(replace(EXAMPLE, fixed_stock="/\\=##")) == (
        "The layout has a black hole more than the stock. Still to be placed: 2 square mirrors."
    )
    attempt = replace(EXAMPLE.puzzle, grid=EXAMPLE.painted((1, 2), ".").painted((1, 3), "/").grid)
    assert GAME.rules.why_not(attempt).startswith("The beam from top 2 gives green 6, not green 2, one of")


def test_a_clue_in_focus_lights_its_partner_and_its_beam():
    scene = GAME.rules.scene(EXAMPLE, Light.USUAL, TOP_2)
    assert {badge.port for badge in scene.badges if badge.lit} == {TOP_2, LEFT_1}
    assert [ray.points for ray in scene.rays] == [((0, 2), (1, 2), (1, 0))]
    assert not GAME.rules.scene(EXAMPLE).rays and not GAME.rules.scene(EXAMPLE, Light.OFF, TOP_2).rays


def test_a_warp_starts_a_new_ray():
    assert [ray.points for ray in GAME.rules.scene(EXAMPLE, focus=TOP_1).rays] == [((0, 1), (3, 1)), ((1, 4), (5, 4))]


def test_all_beams_draws_each_green_once():
    assert len(GAME.rules.scene(layout("... ./. ..."), Light.ALL).rays) == 6


def test_the_scene_flags_untouched_pieces_and_unmet_clues():
    walled = GAME.rules.scene(layout(".#. #/# .#."))
    assert [(tile.cell, tile.sprite) for tile in walled.tiles if tile.flagged] == [((2, 2), Sprite.SLASH)]
    assert not any(badge.unmet for badge in walled.badges)
    unsolved = GAME.rules.scene(layout("#.. ... ...").puzzle)
    assert {str(badge.port) for badge in unsolved.badges if badge.unmet} == {"top 1", "bottom 1", "left 1", "right 1"}
    assert [supply[2:] for supply in unsolved.supplies] == [(1, 0)]


def test_every_state_of_the_editor_draws_and_is_written_back():
    random, board = Random(2), GAME.editing.blank(recipe(5))
    for _ in range(400):
        setting, port = random.choice(GAME.editing.settings(board)), random.choice(list(board.clue_at))
        cell = random.choice(board.holding(board.GLYPHS))
        match random.randrange(5):
            case 0:
                board = GAME.editing.with_setting(
                    board,
                    setting.name,
                    random.randint(0, min(3, setting.span[1])) if setting.span else not setting.value,
                )
            case 1:
                board = GAME.editing.typed(board, port, random.choice(["", "g8", "y3", "Y 4", "grey 0"]))
            case 2:
                board = board.reframed((random.randint(3, 6), random.randint(3, 6)), (random.randint(-1, 1), 0))[0]
            case 3:
                board = board.transformed(random.choice(SYMMETRIES))
            case 4:
                board = board.painted(cell, random.choice(board.GLYPHS + "WW"))
        assert GAME.rules.read(GAME.rules.write(board)) == board
        assert len(GAME.rules.scene(board, Light.ALL, port).badges) == 2 * sum(board.size)
        assert board.puzzle.fingerprint == board.fingerprint and GAME.rules.trace(board).lines


def test_the_stock_is_edited_only_while_it_is_fixed():
    assert not [setting for setting in GAME.editing.settings(EXAMPLE) if setting.span]
    fixed = GAME.editing.with_setting(GAME.editing.with_setting(EXAMPLE, "fixed", True), "stock #", 2)
    assert (fixed.stock, fixed.painted((1, 1), "/").stock) == ("/\\=##O", "/\\=##O")
    assert {setting.name: setting.span for setting in GAME.editing.settings(fixed)}["stock #"] == (0, 36)
    assert GAME.editing.with_setting(fixed, "fixed", False) == EXAMPLE


def test_typing_a_clue():
    blank = GAME.editing.with_setting(GAME.editing.blank(recipe(4)), "typed", True)
    assert (GAME.editing.port_text(EXAMPLE, TOP_1), GAME.editing.port_text(blank, TOP_1)) == (None, "")
    for text, clue in [("g8", "green 8"), (" Green 8 ", "green 8"), ("grey 4", "gray 4"), ("y6", "yellow 6")]:
        assert GAME.editing.port_text(GAME.editing.typed(blank, TOP_1, text), TOP_1) == clue
    once = GAME.editing.typed(blank, TOP_1, "y9")
    assert once.bounce is Bounce.ONCE
    assert GAME.editing.port_text(GAME.editing.with_setting(once, "once", False), TOP_1) == "yellow 10"


def test_resizing_announces_what_is_lost():
    assert EXAMPLE.reframed((3, 4), (0, 0))[1] == ["the \\ mirror at row 4, column 2 is gone"]
    assert EXAMPLE.puzzle.reframed((3, 4), (0, 0))[1] == ["the clue at right 4 is gone", "the clue at left 4 is gone"]


def test_a_third_warp_moves_the_nearer_one():
    assert EXAMPLE.painted((2, 4), "W").holding("W") == [(2, 4), (3, 1)]


def test_a_recipe_allows_its_extras_without_demanding_them():
    assert GAME.rules.misfits(EXAMPLE, recipe(4, 4, holes=1, warps=1, corners=1)) == []
    assert GAME.rules.misfits(EXAMPLE.puzzle, recipe(4, 5, holes=1)) == [
        "4 pieces, not 5",
        "warps, which are switched off in the weekday table",
    ]


def test_a_match_board_has_its_warps_and_a_fixed_stock():
    board = GAME.match_board(recipe(holes=1, warps=1), "a")
    assert (len(board.fixed_stock), len(board.holding("W")), board.answer) == (10, 2, ())
    assert "O" in board.stock and board == GAME.match_board(recipe(holes=1, warps=1), "a")
    for wrong, words in [(recipe(13), "12×12"), (recipe(8, 2), "3 to 30"), (recipe(4, 15, warps=1), "do not fit")]:
        with pytest.raises(studio.Refused, match=words):
            GAME.match_board(wrong, "a")


def test_play_takes_pieces_from_the_stock():
    play = studio.Play(EXAMPLE)
    play.in_hand = "O"
    for cell in [(1, 4), (1, 1), (2, 2)]:  # a warp, an empty cell, and one with no hole left for it
        play.tap(*cell)
    assert (play.board.answer, play.taps) == (((1, 1, "O"),), 1)
    play.tap(1, 1)
    assert play.board.answer == ()
    play.undo()
    assert play.board.answer == ((1, 1, "O"),)
    play.reset()
    assert play.board == EXAMPLE.puzzle and not play.won
    play.undo()
    assert play.board.answer == ((1, 1, "O"),)


def test_any_layout_that_gives_every_clue_wins():
    play = studio.Play(layout(".#. #/# .#."))
    play.in_hand = "#"
    for cell in [(1, 2), (2, 1), (2, 3), (3, 2), (3, 2)]:
        play.tap(*cell)
    assert play.won and play.taps == 4


def test_a_preset_and_the_stock_switch_leave_a_typed_puzzle_whole():
    typed = replace(layout("L... .... ..#. ....").puzzle, bounce=Bounce.TWICE)
    for kept in (GAME.editing.preset(typed, recipe(4)), GAME.editing.with_setting(typed, "fixed", False)):
        assert (kept.typed_clues, kept.stock) == (typed.clues, typed.stock)
    assert "fixed" not in {setting.name for setting in GAME.editing.settings(typed)}
    assert GAME.editing.preset(EXAMPLE, recipe(4, corners=1)).corners


def test_a_hint_locks_the_next_piece_and_takes_back_a_wrong_one():
    board = layout("./.. .... ..#. =...")
    first, second, _ = (hint.piece for hint in studio.rate(board).hints)
    play = studio.Play(board.labelled(Labels(hints=((*first[:2], "Look here."),))))
    play.in_hand = first[2]
    play.tap(2, 1)
    play.hint()
    assert (play.board.answer, play.reason[-1].text, play.hints_left) == ((first,), "Look here.", 1)
    play.tap(*first[:2])
    play.undo()
    play.hint()
    play.reset()
    play.hint()
    assert set(play.board.answer) == {first, second} and (play.taps, play.hints_used) == (1, 2)
    assert second in play.reason[-1].placed and studio.Play(layout(".#. #/# .#.")).hints_left == 0
