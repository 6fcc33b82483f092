"""Reflection's rules for a player, and its tutorial."""

from collections.abc import Sequence

from studio.core.board import Labels
from studio.core.game import Lesson
from studio.games.reflection import fields
from studio.games.reflection.board import ReflectionBoard
from studio.games.reflection.clues import Bounce
from studio.games.reflection.pieces import ANGLED, CORNERS, DOUBLE, HOLE, PIECES, SQUARE, WARP

_BOUNCING = DOUBLE + SQUARE + CORNERS
_PIECE_RULES = {
    ANGLED: "An angled mirror, / or \\, turns a beam a quarter turn.",
    DOUBLE: "A double mirror, | or =, lets a beam pass along it and bounces one that comes across it.",
    SQUARE: "A square mirror bounces every beam.",
    HOLE: "A black hole swallows a beam.",
    WARP: "A beam that enters a warp comes out of the other, heading the same way, and both cells count.",
    CORNERS: "A corner mirror joins two sides of its cell, and bounces a beam that comes at the other two.",
}


def explained(boards: Sequence[ReflectionBoard]) -> tuple[str, ...]:
    glyphs = {glyph for board in boards for glyph in (*board.stock, *"".join(board.grid))}
    return _rules(glyphs, {board.bounce for board in boards if set(board.stock) & set(_BOUNCING)})


def _rules(glyphs: set[str], bounces: set[Bounce]) -> tuple[str, ...]:
    back = "A yellow clue is a diamond. Its beam bounces back to where it came in, and is counted both ways"
    clues = (
        (True, "Every place on the edge fires a beam inward, and its clue counts the cells that the beam crosses."),
        (True, "A green clue is round. Its beam leaves at another clue with the same number."),
        (HOLE in glyphs, "A gray clue is square. Its beam is swallowed in its last cell."),
        (Bounce.TWICE in bounces, f"{back}: yellow 10 turns back in its fifth cell."),
        (len(bounces) > 1, "Where the yellows are odd, that cell is counted once, and the same beam shows 9."),
        (bounces == {Bounce.ONCE}, f"{back}, with the cell of the bounce once: yellow 9 turns back in its fifth cell."),
    )
    return (
        "Pieces are hidden in the grid. Place the stock so that every clue on the edge comes true. "
        "Pieces cannot be turned, and each cell holds one at most.",
        " ".join(text for needed, text in clues if needed),
        " ".join(text for kind, text in _PIECE_RULES.items() if glyphs & set(kind)),
    )


RULES = _rules(set(PIECES + WARP), set(Bounce))


def _lesson(title: str, text: str, grid: str) -> Lesson:
    return Lesson(title, text, fields.read({"grid": grid.split()}).labelled(Labels(title=title, notes=text)))


LESSONS = (
    _lesson(
        "Angled mirrors",
        "A green clue counts the cells on the way to its partner, which shows the same number. "
        "Two green 4s that face each other clear their line. The other pairs meet where a mirror turns the beam.",
        ".... ./.. .... ..\\.",
    ),
    _lesson(
        "Double mirrors",
        "A beam passes along a double mirror and bounces back from its side, which gives a yellow clue. "
        "Yellow counts the way in and the way out, so yellow 4 turns back in its second cell.",
        ".... .|.. ...= ....",
    ),
    _lesson(
        "The square mirror",
        "A square mirror bounces every beam. Halve a yellow clue to find how far its beam goes, "
        "and remember that an angled mirror can bend the way there.",
        ".... .#.. .... ./..",
    ),
    _lesson(
        "The black hole",
        "A black hole swallows a beam, which gives a gray clue. "
        "Gray counts one way only, so gray 2 ends in its second cell.",
        ".... \\.O. .... ....",
    ),
    _lesson(
        "Warps",
        "The two warps are given. A beam that enters one comes out of the other, heading the same way, "
        "and both cells count.",
        ".W/\\ .... ...W ....",
    ),
    _lesson(
        "Corner mirrors",
        "A corner mirror joins two sides of its cell and turns a beam between them. "
        "A beam that comes at either of the other two sides bounces back.",
        ".... .L.. .... ..7.",
    ),
)
