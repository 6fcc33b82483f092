"""The rules, with a key and an example. They tell of nothing that the book's boards lack."""

from collections.abc import Iterator, Sequence
from functools import partial

from studio.core.board import Board
from studio.core.game import Tool
from studio.core.geometry import Port
from studio.core.scene import Light, Sprite
from studio.drawing.board import sprite_picture
from studio.drawing.palette import PRINT
from studio.games import game_of
from studio.packs.formats.book.boards import draw_board, draw_supply
from studio.packs.formats.book.layout import SMALL, SUBHEADING, Area, Layout, Passage
from studio.packs.formats.book.printed_page import PrintedPage
from studio.packs.pack import Options, lessons_for

_Thing = tuple[Sprite, int, str]  # as `sprite_picture` takes it: the sprite, its style and a clue's text


def rules(layout: Layout, options: Options) -> Iterator[Passage]:
    pack = layout.pack
    boards = [puzzle.board for puzzle in pack.puzzles]
    hinted = any(puzzle.hints for puzzle in pack.puzzles)
    back = "Hints and answers are at the back." if hinted else "The answers are at the back." * options.answers
    grades = "The discs beside a puzzle give its grade: the more are filled, the harder it is."
    closing = f"{grades * any(puzzle.grade for puzzle in pack.puzzles)} {back}"
    yield from map(layout.paragraph, [*pack.game.rules.explained(boards), closing])
    key = _key(boards)
    each = max(1, int(layout.area.width / 0.62))
    rows = -(-len(key) // each)
    for row in range(rows):
        yield Passage(0.72, partial(_key_row, list(key.items())[row * len(key) // rows : (row + 1) * len(key) // rows]))
    plain = (lesson.board for lesson in lessons_for(pack) if set(_key([lesson.board])) <= set(key))
    inside = {board.identity for board in boards}
    if example := next((board for board in plain if board.identity not in inside), None):
        yield Passage(2.3, partial(_example, example))


def _key(boards: Sequence[Board]) -> dict[_Thing, str]:
    """Each thing that these boards hold, with its name: on paper a clue's colour is a shape."""
    game, things, glyphs = game_of(boards[0]), set(), set()
    tools: dict[_Thing, Tool] = {}
    for board in boards:
        scene = game.rules.scene(board.puzzle, Light.OFF)
        things |= {(badge.sprite, badge.style, "4" * bool(badge.text)) for badge in scene.badges}
        glyphs |= {*"".join(board.grid), *(supply.glyph for supply in scene.supplies if supply.total)}
        tools |= {(tool.sprite, tool.style, ""): tool for tool in game.editing.tools(board)}
    key = {thing: tool.label for thing, tool in tools.items() if thing in things or glyphs & set(tool.glyphs)}
    return key | {(sprite, 0, "4"): f"{sprite.capitalize()} clue" for sprite in Sprite if (sprite, 0, "4") in things}


def _key_row(things: Sequence[tuple[_Thing, str]], page: PrintedPage, area: Area) -> None:
    step = min(0.95, area.width / len(things))
    for index, ((sprite, style, text), label) in enumerate(things):
        centre = area.middle + step * (2 * index + 1 - len(things)) / 2
        page.picture(partial(sprite_picture, sprite, PRINT, style, text), centre - 0.173, area.top + 0.05, 0.36)
        page.text(centre, area.top + 0.55, label, SMALL, "center")


def _example(example: Board, page: PrintedPage, area: Area) -> None:
    rules, height = game_of(example).rules, min(2.5, area.height - 0.7)

    def sweep(port: Port) -> int:
        paths = (ray.points for ray in rules.scene(example, Light.USUAL, port).rays)
        return sum(len({row for row, _ in path}) * len({column for _, column in path}) for path in paths)

    # Where a game hides its beams, the example shows the one that ranges widest.
    focus = max(sorted(rules.hidden_beams(example)), key=sweep, default=None)
    for solved, half in enumerate(area.divided(2, 1)):
        page.text(half.middle, area.top + 0.32, ("An example", "Its answer")[solved], SUBHEADING, "center")
        end = draw_board(page, example, half._replace(top=area.top + 0.42, height=height), bool(solved), focus)
        if not solved:
            draw_supply(page, example, half.below(end))
