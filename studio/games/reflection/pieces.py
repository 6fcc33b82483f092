"""The pieces, and what each does to a beam."""

from collections import Counter
from collections.abc import Iterable

from studio.core.board import EMPTY
from studio.core.geometry import DOWN, LEFT, RIGHT, UP, Heading, reflected
from studio.core.words import listed

ANGLED, DOUBLE, SQUARE, HOLE, CORNERS, WARP = "/\\", "|=", "#", "O", "LF7J", "W"
PIECES = ANGLED + DOUBLE + SQUARE + HOLE + CORNERS  # those that a stock can hold, in the order that it lists them
LARGEST_STOCK = 40
HEADINGS = (UP, RIGHT, DOWN, LEFT)

# The heading with which a beam goes on, by the one with which it comes. At any other it stops or bounces back.
ONWARD: dict[str, dict[Heading, Heading]] = {
    **{glyph: {heading: heading for heading in HEADINGS} for glyph in EMPTY + WARP},
    **{glyph: {heading: reflected(heading, glyph) for heading in HEADINGS} for glyph in ANGLED},
    "|": {UP: UP, DOWN: DOWN},
    "=": {LEFT: LEFT, RIGHT: RIGHT},
    SQUARE: {},
    HOLE: {},
    "L": {DOWN: RIGHT, LEFT: UP},
    "F": {UP: RIGHT, LEFT: DOWN},
    "7": {RIGHT: DOWN, UP: LEFT},
    "J": {RIGHT: UP, DOWN: LEFT},
}

NAMES = {
    **{glyph: f"{glyph} mirror" for glyph in ANGLED},
    "|": "vertical double mirror",
    "=": "horizontal double mirror",
    SQUARE: "square mirror",
    HOLE: "black hole",
    "L": "up-right corner",
    "F": "down-right corner",
    "7": "left-down corner",
    "J": "left-up corner",
    WARP: "warp",
}
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def as_stock(glyphs: Iterable[str]) -> str:
    """Return the pieces among `glyphs`, in the one order that makes equal stocks equal strings."""
    text = "".join(glyphs)
    return "".join(glyph * text.count(glyph) for glyph in PIECES)


def without(stock: str, taken: str) -> str:
    return as_stock((Counter(stock) - Counter(taken)).elements())


def named(glyph: str, count: int = 1) -> str:
    """Return a phrase such as "a black hole" or "2 square mirrors"."""
    name = NAMES[glyph]
    if glyph in ANGLED and 1 < count < len(_NUMBERS):  # "3 / mirrors" reads as a fraction
        return f"{_NUMBERS[count]} {name}s"
    return f"{count} {name}s" if count != 1 else f"{'an' if name.startswith('u') else 'a'} {name}"


def stock_words(stock: str) -> str:
    return listed(named(glyph, count) for glyph, count in Counter(stock).items()) or "nothing"


def one_of(glyphs: str) -> str:
    """Return a phrase such as "a vertical double or a square mirror"."""
    text = listed(map(named, glyphs), "or")
    return text.replace(" mirror", "", text.count(" mirror") - 1) if text.endswith(" mirror") else text
