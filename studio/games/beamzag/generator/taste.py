"""What a generated board aims for besides being correct, and the order in which that gives way."""

from enum import IntEnum
from random import Random
from typing import NamedTuple

from studio.games.beamzag.beams import trace
from studio.games.beamzag.board import GEM, MIRRORS, WALL, BeamzagBoard
from studio.games.beamzag.difficulty.rating import steps_by_rung
from studio.games.beamzag.difficulty.reasoning import Reasoning
from studio.games.beamzag.generator.clues import NO_WAY, Style
from studio.games.beamzag.generator.drafts import Draft, Givens, Route
from studio.games.beamzag.generator.planting import ANY, Shape

_BLOCKED, _SHORTCUT, _SHARED = 0.6, 0.5, 0.6  # shares of boards, of those with a blocked way, and of twins
_GEM_WEIGHTS = (0.5, 0.8, 1.2, 2.0)  # each board leans to walls or to gems, which varies the look
_ROOMY = 0.75  # of routes. Left to chance most would huddle, since those are the easiest to make unique
_ROUTES_COMPARED = 7
_MOST_SHARE_STEPS = 3
_PICTURE = 5  # kept gems or walls, from which one more of the same would spoil the picture
_UNLIMITED = 1000
_TURNS_OF_THEME: dict[str | None, str] = {"spiral": "0000", "staircase": "0101", "self_crossing": "000"}
_FLIPPED = str.maketrans("01", "10")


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
    shortcut: bool  # the blocked way has fewer mirrors, as in the worked example


def aim(givens: Givens, random: Random, theme: str | None = None, paired_gems: bool = False) -> Aim:
    tray, shape = givens.tray, Shape(crossing=3.0 if theme == "self_crossing" else 0.7, pairing=float(paired_gems))
    shape = shape._replace(roomy=random.random() < _ROOMY)
    if len(givens.ports) == 2:
        shape = shape._replace(turns=_turns(tray, random, _TURNS_OF_THEME.get(theme, "")))
    else:
        shares = tray == 1 or theme in ("shared_mirror", "share") or random.random() < _SHARED
        fewest = max(tray // 3, 1)
        shape = shape._replace(first=random.randint(fewest, max(tray - fewest, fewest)), shares=int(shares))
        if theme != "self_crossing":
            # Twins should meet. If they share a mirror and cross as well, they could as well share the crossing.
            shape = shape._replace(crossing=-1.0 if shares else 1.2)
    blocked = theme == "blocked_way" or (random.random() < _BLOCKED and not _is_a_z(givens, shape))
    return Aim(shape, blocked, blocked and tray > 2 and random.random() < _SHORTCUT)


def _is_a_z(givens: Givens, shape: Shape) -> bool:
    """Such a route has no shorter rival, but a gem on each of its long sides can be needed."""
    return givens.tray == 2 and shape.turns in (0b01, 0b10)


def _turns(tray: int, random: Random, part: str) -> int:
    """Lefts and rights as bits, with `part` among them. Patterns that are the same reversed share one chance."""
    while True:
        word = f"{random.getrandbits(tray):0{tray}b}"
        if part and len(part) <= tray:
            start = random.randint(0, tray - len(part))
            word = word[:start] + random.choice((part, part.translate(_FLIPPED))) + word[start + len(part) :]
        if word[::-1] in (word, word.translate(_FLIPPED)) or random.random() < 0.5:
            return int(word, 2)


def shape(givens: Givens, wanted: Aim, strictness: Strictness, random: Random) -> Shape:
    """What is drawn or kept in the givens leaves few routes, so there any will do."""
    if strictness < Strictness.ANY_SHAPE and givens.count(GEM + "/\\") < 2:
        return wanted.shape
    shares = (
        wanted.shape.shares if strictness < Strictness.ANY_SHAPE else len(givens.ports) > 2 and random.random() < 0.5
    )
    return wanted.shape._replace(
        turns=ANY, roomy=False, first=ANY if givens.pieces else wanted.shape.first, shares=int(shares)
    )


def routes_compared(givens: Givens, strictness: Strictness) -> int:
    """A small tray has too few routes to be choosy among."""
    return 1 if strictness >= Strictness.MORE_CLUES else max(min(_ROUTES_COMPARED, 3 * givens.tray - 4), 1)


def style(givens: Givens, wanted: Aim, strictness: Strictness, random: Random, paired_gems: bool = False) -> Style:
    """Fewer gems than stretches leave the player something to work out. Clues keep out of a picture's own kind."""
    tray, gems, walls = givens.tray, givens.count(GEM), givens.count(WALL)
    shortcut, first_gems = wanted.shortcut and strictness < Strictness.ANY_WAYS, least_gems(givens)
    most_gems = gems + (0 if gems >= _PICTURE else max(tray - 1, 2) + paired_gems)
    most_walls = walls + (0 if walls >= _PICTURE > gems else tray * (2 if givens.symmetry else 1))
    weight = 0.1 if gems >= _PICTURE else 10.0 if walls >= _PICTURE else random.choice(_GEM_WEIGHTS)
    if gems >= _PICTURE:
        most_walls += tray
    if strictness >= (Strictness.IDLE_CLUES if max(gems, walls) >= _PICTURE else Strictness.MORE_CLUES):
        most_gems = most_walls = _UNLIMITED
    return Style(first_gems, weight, most_gems, most_walls, paired_gems, shortcut, gems < _PICTURE)


def clues_for_fairness(givens: Givens, strictness: Strictness) -> int:
    """How many idle clues to try on a board that needs a guess. Where routes abound, another route is better."""
    if strictness >= Strictness.IDLE_CLUES:
        return _UNLIMITED
    return givens.tray if givens.pieces and strictness >= Strictness.ANY_WAYS else 0


def giveaways(givens: Givens, route: Route, strictness: Strictness) -> range:
    """The squares between a route's only two mirrors. A gem there leaves the player nothing to do."""
    if givens.tray != 2 or len(givens.ports) > 2 or strictness >= Strictness.MORE_CLUES:
        return range(0)
    first, last = (square for square, mark in enumerate(route.marks.decode()) if mark in MIRRORS)
    return range(first, last, 1 if last - first < givens.width else givens.width)


def falls_short(givens: Givens, draft: Draft, wanted: Aim, strictness: Strictness) -> bool:
    """Judged before any idle clue is added. With few needed clues, a board is read and not solved."""
    if givens.pieces or strictness >= Strictness.MORE_CLUES:
        return False
    is_open = not draft.walls if givens.tray == 2 and not wanted.blocked else wanted.blocked and draft.closes == NO_WAY
    unblocked = is_open and strictness < Strictness.ANY_WAYS
    # Of two gems on the two long sides of a U, one is always idle.
    gems = 1 if givens.tray == 2 and (strictness or not _is_a_z(givens, wanted.shape)) else least_gems(givens)
    return unblocked or draft.gems < gems or draft.gems + draft.walls < min(givens.tray, 2 + givens.tray // 2)


def least_gems(givens: Givens) -> int:
    return min(givens.tray, max((givens.tray + 1) // 2, 2))


def is_hard_to_check(reasoning: Reasoning, strictness: Strictness) -> bool:
    """Where twins could still share a mirror is the hardest thing to see, so few steps should rest on it."""
    is_judged = len(reasoning.paths) == 2 and strictness < Strictness.MORE_CLUES
    return is_judged and steps_by_rung(reasoning)["share"] > _MOST_SHARE_STEPS


def has_a_beam_without_gems(board: BeamzagBoard) -> bool:
    """Such a twin only has to get home."""
    if len(board.beams) == 1:
        return False
    first, second = ({cell for cell in path.cells if board[cell] == GEM} for path in trace(board).paths)
    return first <= second or second <= first
