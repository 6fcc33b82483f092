"""What the browser must know to show a stroke before the kernel has heard of it."""

from functools import cache

from studio.core.board import EMPTY
from studio.core.geometry import cells
from studio.core.scene import Light, Sprite
from studio.core.symmetry import PATTERNS
from studio.games import GAMES
from studio.ui.editor.model import ERASER, EditorModel
from studio.ui.kit.board_view import Brush


def brush(editor: EditorModel) -> Brush:
    """Describe the tools and the symmetry, so that `board_input.js` can foresee what `EditorModel` will paint."""
    board, symmetry = editor.snapshot.board, PATTERNS.get(editor.pattern or "")
    tools = {tool.name: tool.glyphs for tool in editor.tools}
    glyphs = "".join(tools.values())
    images = {cell: symmetry.cell(board.size, cell) for cell in cells(board.size)} if symmetry else {}
    return Brush(
        grid=board.grid,
        tools=tools,
        tool=editor.tool.name,
        eraser=ERASER.name,
        images={
            "{},{}".format(*cell): image
            for cell, image in images.items()
            if image != cell and image not in editor.snapshot.locked
        },
        mirrored={glyph: symmetry.glyphs(glyph) for glyph in editor.symmetric_glyphs} if symmetry else {},
        sprites={glyph: _sprite(board.game, glyph) for glyph in glyphs if glyph != EMPTY},
    )


@cache
def _sprite(game_name: str, glyph: str) -> Sprite:
    game = GAMES[game_name]
    board = game.editing.blank(game.week[0]).painted((1, 1), glyph)
    return next(tile.sprite for tile in game.rules.scene(board, Light.OFF).tiles if tile.cell == (1, 1))
