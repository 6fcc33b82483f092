"""What a generated board aims for besides being correct, and the order in which that gives way."""

from enum import IntEnum
from random import Random
from typing import NamedTuple

from studio.games.beamzag.beams import trace
from studio.games.beamzag.board import GEM, WALL, BeamzagBoard
from studio.games.beamzag.generator.clues import NO_WAY, Style
from studio.games.beamzag.generator.drafts import Draft, Frame
from studio.games.beamzag.generator.planting import ANY, Shape

_BLOCKED, _DECOY, _SHARED = 0.75, 0.55, 0.55  # shares of boards, of those with a blocked way, and of twins
_ROUTES_COMPARED = 8
_PICTURE = 5  # kept gems or walls, from which one more of the same would spoil the picture
_UNLIMITED = 1000


class Strictness(IntEnum):
    """Each level gives up one thing more."""

    FULL = 0
    ANY_WAYS = 1  # no blocked way is demanded
    ANY_SHAPE = 2  # nor a turn pattern
    MORE_CLUES = 3  # nor few gems, nor enough needed clues
    IDLE_CLUES = 4  # clues may be added to make a board fair, easier or different


class Aim(NamedTuple):
    """Drawn once and held for many tries. Drawn for each, it would favour whatever is easiest to make."""

    shape: Shape
    blocked: bool
    decoy: bool


def aim(frame: Frame, random: Random, motif: str | None = None, paired_gems: bool = False) -> Aim:
    tray, shape = frame.tray, Shape(crossing=3.0 if motif == "self_crossing" else 0.7, pairing=float(paired_gems))
    if len(frame.ports) == 2:
        shape = shape._replace(turns=_turns(tray, random))
    else:
        shares = tray == 1 or motif == "shared_mirror" or random.random() < _SHARED
        fewest = max(tray // 3, 1)
        shape = shape._replace(first=random.randint(fewest, max(tray - fewest, fewest)), shares=int(shares))
    blocked = motif == "blocked_way" or random.random() < _BLOCKED
    return Aim(shape, blocked, blocked and random.random() < _DECOY)


def _turns(tray: int, random: Random) -> int:
    """Lefts and rights as bits. Patterns that are the same when flipped or reversed share one chance."""
    while True:
        word = f"{random.getrandbits(tray):0{tray}b}"
        if word[::-1] in (word, word.translate(str.maketrans("01", "10"))) or random.random() < 0.5:
            return int(word, 2)


def shape(frame: Frame, wanted: Aim, strictness: Strictness, random: Random) -> Shape:
    """What is drawn or kept on a frame leaves few routes, so there any will do."""
    if strictness < Strictness.ANY_SHAPE and frame.count(GEM + "/\\") < 2:
        return wanted.shape
    shares = (
        wanted.shape.shares if strictness < Strictness.ANY_SHAPE else len(frame.ports) > 2 and random.random() < 0.5
    )
    return wanted.shape._replace(turns=ANY, first=ANY if frame.pieces else wanted.shape.first, shares=int(shares))


def routes_compared(frame: Frame, strictness: Strictness) -> int:
    """A small tray has too few routes to be choosy among."""
    return 1 if strictness >= Strictness.MORE_CLUES else max(min(_ROUTES_COMPARED, 2 * frame.tray - 3), 1)


def style(frame: Frame, wanted: Aim, strictness: Strictness, random: Random, paired_gems: bool = False) -> Style:
    """Fewer gems than stretches leave the player something to work out. Clues keep out of a picture's own kind."""
    tray, gems, walls = frame.tray, frame.count(GEM), frame.count(WALL)
    decoy = wanted.decoy and strictness < Strictness.ANY_SHAPE
    first_gems = max(tray // 3, 1) if decoy else random.randint(max(tray // 3, 1), max(tray // 2, 1))
    most_gems = gems + (0 if gems >= _PICTURE else max(tray - 1, 2) + paired_gems)
    most_walls = walls + (0 if walls >= _PICTURE > gems else tray * (2 if frame.symmetry else 1))
    weight = 0.1 if gems >= _PICTURE else 10.0 if walls >= _PICTURE else random.uniform(0.5, 2.0)
    if strictness >= Strictness.MORE_CLUES:
        most_gems = most_walls = _UNLIMITED
    return Style(first_gems, weight, most_gems, most_walls, paired_gems, decoy, 1.0, gems < _PICTURE <= walls)


def falls_short(frame: Frame, draft: Draft, wanted: Aim, strictness: Strictness) -> bool:
    """Judged before any idle clue is added. With one needed clue, a board is read and not solved."""
    if frame.pieces or strictness >= Strictness.MORE_CLUES:
        return False
    unblocked = wanted.blocked and draft.closes == NO_WAY and strictness < Strictness.ANY_WAYS
    return (
        unblocked
        or draft.gems + draft.walls < min(frame.tray, 2 + frame.tray // 2)
        or draft.gems < least_gems(frame) - (frame.tray < 4)
    )


def least_gems(frame: Frame) -> int:
    return min(frame.tray, 2)


def has_a_beam_without_gems(board: BeamzagBoard) -> bool:
    """Such a twin only has to get home."""
    if len(board.beams) == 1:
        return False
    first, second = ({cell for cell in path.cells if board[cell] == GEM} for path in trace(board).paths)
    return first <= second or second <= first
