"""The rules, with a key and an example. They tell of nothing that the book's boards lack."""

from collections.abc import Sequence

from studio.core.board import Board
from studio.core.game import Tool
from studio.core.geometry import Port
from studio.core.scene import Light, Sprite
from studio.games import game_of
from studio.packs.formats.book.boards import supply_line
from studio.packs.formats.book.layout import Extent, Layout
from studio.packs.formats.book.pictures import board_image, cell_within, sprite_image
from studio.packs.formats.book.typesetter import Data
from studio.packs.pack import Options, Pack, lessons_for

_Thing = tuple[Sprite, int, str]  # as `sprite_image` takes it: the sprite, its style and a clue's text
_EXAMPLE_HEIGHT = 2.0  # inches


def rules(pack: Pack, options: Options, layout: Layout) -> Data:
    boards = [puzzle.board for puzzle in pack.puzzles]
    key = _key(boards)
    plain = (lesson.board for lesson in lessons_for(pack) if set(_key([lesson.board])) <= set(key))
    inside = {board.identity for board in boards}
    example = next((board for board in plain if board.identity not in inside), None)
    return {
        "paragraphs": [*pack.game.rules.explained(boards), _closing(pack, options)],
        "key": [
            {"image": sprite_image(sprite, 0.35, style, text), "label": label}
            for (sprite, style, text), label in key.items()
        ],
        "example": _example(example, layout) if example else None,
    }


def _closing(pack: Pack, options: Options) -> str:
    sentences = []
    if any(puzzle.grade for puzzle in pack.puzzles):
        sentences.append("The discs beside a puzzle give its grade: the more are filled, the harder it is.")
    if any(puzzle.hints for puzzle in pack.puzzles):
        sentences.append("Hints and answers are at the back.")
    elif options.answers:
        sentences.append("The answers are at the back.")
    return " ".join(sentences)


def _key(boards: Sequence[Board]) -> dict[_Thing, str]:
    """Name each thing that these boards hold, for the key. On paper, a clue's colour is shown by its shape."""
    game, things, glyphs = game_of(boards[0]), set(), set()
    tools: dict[_Thing, Tool] = {}
    for board in boards:
        scene = game.rules.scene(board.puzzle, Light.OFF)
        things |= {(badge.sprite, badge.style, "4" if badge.text else "") for badge in scene.badges}
        glyphs |= {*"".join(board.grid), *(supply.glyph for supply in scene.supplies if supply.total)}
        tools |= {(tool.sprite, tool.style, ""): tool for tool in game.editing.tools(board)}
    key = {thing: tool.label for thing, tool in tools.items() if thing in things or glyphs & set(tool.glyphs)}
    return key | {(sprite, 0, "4"): f"{sprite.capitalize()} clue" for sprite in Sprite if (sprite, 0, "4") in things}


def _example(example: Board, layout: Layout) -> Data:
    rules = game_of(example).rules

    def sweep(port: Port) -> int:
        paths = (ray.points for ray in rules.scene(example, Light.USUAL, port).rays)
        return sum(len({row for row, _ in path}) * len({column for _, column in path}) for path in paths)

    # Where a game hides its beams, the example shows the one that ranges widest.
    focus = max(sorted(rules.hidden_beams(example)), key=sweep, default=None)
    puzzle, answer = rules.scene(example.puzzle, Light.OFF), rules.scene(example, Light.USUAL, focus)
    cell = cell_within(puzzle, Extent(layout.slot(2).width, _EXAMPLE_HEIGHT))
    return {"puzzle": board_image(puzzle, cell), "supply": supply_line(example), "answer": board_image(answer, cell)}
