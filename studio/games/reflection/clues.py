"""Clues: what they say, how they are typed, and which sets of them cannot be right."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from studio.core.errors import BoardError
from studio.core.geometry import Port, Size
from studio.core.words import listed

BLANK = "?"  # stands for a clue that is not typed yet


class Colour(StrEnum):
    GREEN = "green"
    YELLOW = "yellow"
    GRAY = "gray"


class Bounce(StrEnum):
    """How often a yellow clue counts the cell where its beam turns back."""

    TWICE = "twice"
    ONCE = "once"


_SPELLINGS = {
    **dict.fromkeys(("green", "g"), Colour.GREEN),
    **dict.fromkeys(("yellow", "y"), Colour.YELLOW),
    **dict.fromkeys(("gray", "grey"), Colour.GRAY),
}


class Clue(NamedTuple):
    colour: Colour
    number: int

    def __str__(self) -> str:
        return f"{self.colour} {self.number}"

    @classmethod
    def of(cls, colour: Colour, depth: int, bounce: Bounce) -> "Clue":
        return cls(colour, 2 * depth - (bounce is Bounce.ONCE) if colour is Colour.YELLOW else depth)

    @property
    def depth(self) -> int:
        """The cells that the beam crosses one way, its last included, however a bounce is counted."""
        return (self.number + 1) // 2 if self.colour is Colour.YELLOW else self.number


def parse(value: object, port: Port) -> Clue | None:
    """Read a clue as people type it. A blank gives None."""
    text = str(value).strip().lower()
    if text in ("", BLANK):
        return None
    found = re.fullmatch(r"([a-z]+)[\s:]*([0-9]{1,6})", text)
    if not found or found[1] not in _SPELLINGS:
        raise BoardError(
            f'clues, {port}: "{value!s:.40}" is not a clue. Write green, yellow or gray and a number, as in "green 8"'
        )
    return Clue(_SPELLINGS[found[1]], int(found[2]))


def bounces_shown(clues: Iterable[Clue | None]) -> list[Bounce]:
    """List the way of counting a bounce that each yellow clue's parity shows."""
    return [Bounce.ONCE if c.number % 2 else Bounce.TWICE for c in clues if c and c.colour is Colour.YELLOW]


def check(clues: Mapping[Port, Clue | None], size: Size, bounce: Bounce) -> None:
    """Raise for the first clue that no layout could give, whatever the stock."""
    longest = 2 * size[0] * size[1] + 4  # a beam crosses each cell twice at most, and each warp four times
    greens: dict[Clue, list[Port]] = defaultdict(list)
    for port, clue in clues.items():
        if clue is None:
            raise BoardError(f"clues, {port}: the clue is missing")
        if not 1 <= clue.depth <= longest:
            raise BoardError(f'clues, {port}: "{clue}" cannot be right, as a beam here crosses 1 to {longest} cells')
        if clue != Clue.of(clue.colour, clue.depth, bounce):
            raise BoardError(f'clues, {port}: "{clue}" {_wrong_parity(clues, bounce)}')
        if clue.colour is Colour.GREEN:
            greens[clue].append(port)
    if odd := [_unpaired(clue, showing) for clue, showing in greens.items() if len(showing) % 2]:
        raise BoardError(f"clues, {'; '.join(odd[:3])}. A green beam shows the same clue at both of its ends")


def _wrong_parity(clues: Mapping[Port, Clue | None], bounce: Bounce) -> str:
    found, wanted = ("odd", "even") if bounce is Bounce.TWICE else ("even", "odd")
    for port, clue in clues.items():
        if bounces_shown([clue]) == [bounce]:
            return f'is {found}, but "{clue}" at {port} is {wanted}. Yellow clues are all even or all odd'
    return f'is {found}, but bounce = "{bounce}" makes every yellow clue {wanted}'


def _unpaired(clue: Clue, showing: list[Port]) -> str:
    return f'{listed(showing)}: {"one " if len(showing) > 1 else ""}"{clue}" has no partner'
