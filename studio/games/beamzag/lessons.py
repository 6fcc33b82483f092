"""Beamzag's rules for a player, and its tutorial."""

from collections.abc import Sequence

from studio.core.board import Labels
from studio.core.game import Lesson
from studio.games.beamzag import fields
from studio.games.beamzag.board import GEM, WALL, BeamzagBoard


def explained(boards: Sequence[BeamzagBoard]) -> tuple[str, ...]:
    gems, walls = (any(board.holding(glyph) for board in boards) for glyph in (GEM, WALL))
    return _rules(gems, walls, any(len(board.beams) > 1 for board in boards))


def _rules(gems: bool, walls: bool, twins: bool) -> tuple[str, ...]:
    twin = (
        f"A twin board has two lasers and one tray. {'Either beam lights any gem, the' if gems else 'The'} beams "
        "may cross, and each must end in the socket of its own shape."
    )
    return (
        f"Place mirrors so that the beam {'lights every gem and ' if gems else ''}ends in the socket.",
        "A mirror, / or \\, turns the beam a quarter turn on either face, and goes only on an empty cell. "
        + ("The beam passes through gems. " if gems else "")
        + f"{'A wall stops it, and it' if walls else 'It'} is lost if it leaves anywhere but its socket.",
        "Each board has exactly one answer. It uses every mirror in the tray, and no beam in it hits a mirror twice.",
        *([twin] if twins else []),
    )


RULES = _rules(gems=True, walls=True, twins=True)

WORKED_EXAMPLE = fields.read(
    {
        "mirrors": 3,
        "beams": [{"laser": "left 2", "socket": "bottom 1"}],
        "grid": ["....", ".*.\\", "/.*/", "..#."],
    }
).labelled(Labels(title="The worked example"))

LESSONS = (
    Lesson(
        "Light both gems, then reach the socket",
        "Tap an empty cell to put down a mirror, again to flip it, and once more to pick it up. "
        "Work from both ends: the socket is under column 1, so the last mirror is in that column. "
        "The wall closes the short way round, and all three mirrors are needed.",
        WORKED_EXAMPLE,
    ),
)
