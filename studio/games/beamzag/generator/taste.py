"""What a generated board aims for besides being correct, and the order in which that gives way."""

from enum import Enum, IntEnum, unique
from random import Random
from typing import NamedTuple

from studio.core.board import Piece
from studio.games.beamzag.board import GEM, MIRRORS, WALL
from studio.games.beamzag.difficulty.outline import key_mend
from studio.games.beamzag.difficulty.rating import Appraisal
from studio.games.beamzag.generator import turn_patterns
from studio.games.beamzag.generator.clues import NO_WAY, Style, traits
from studio.games.beamzag.generator.drafts import Draft, Givens, Route
from studio.games.beamzag.generator.planting import ANY, Shape
from studio.games.beamzag.generator.turn_patterns import LEAST_TWISTING_TRAY, ROUNDABOUT_LEVEL

_LARGE_TRAY = 5
# By tray, the share of boards that aim for a blocked way. With more mirrors, most have one without aiming.
_BLOCKED = {1: 0.8, 2: 0.8, 3: 0.8, 4: 0.8, 5: 0.35}
_BLOCKED_TWINS = 0.2  # whose hints are to be proofs. Their walls tend to stand beside gems instead
_SHORTCUT, _SHARED = 0.5, 0.34  # shares of the boards that aim for a blocked way, and of twins
_SHARED_IN_TURN = (True, True, False, False, False)  # by variant. Left to chance, a year could have far too few or many
_FEWER_OPEN = 0.12  # a large board with open gems takes twice as long, and hardly ever has short proofs
_GEM_WEIGHTS = (0.5, 0.8, 1.2, 2.0)  # each board leans to walls or to gems, which varies the look
_ROOMY = 0.75  # of routes. Left to chance most would huddle, since those are the easiest to make unique
_ROUTES_COMPARED = 7
_TWIST_LEVEL = 12  # from here, the obvious sketch fails
_DETOURS = ((14, 0.9), (12, 0.82), (11, 0.4))  # from each level, the share of boards that aim for a detour
_EARLY_TWISTS = 0.3  # of the boards between those levels
_OPEN_MIDDLE = 0.7  # of boards with two mirrors. The others may have a gem between the mirrors
_MOST_TRIES = 3  # that fail on a generated board. More would be fair, but they wander
DETOUR_THEMES = ("detour", "order", "backwards")
_EASY_THEMES = ("ends", "gems", "rim", "sketch", "count", "staircase")  # these can be the point only of a plain route
_PICTURE = 5  # kept gems or walls, from which one more of the same would spoil the picture
_UNLIMITED = 1000
_TURNS_OF_THEME: dict[str | None, str] = {"spiral": "0000", "staircase": "0101", "self_crossing": "000"}


class Strictness(IntEnum):
    """How much of the aim is still insisted on. Each level gives up one thing more."""

    FULL = 0
    ANY_WAYS = 1  # no blocked way or opening is demanded
    ANY_SHAPE = 2  # nor a turn pattern
    MORE_CLUES = 3  # nor a detour, few gems, or enough needed clues
    IDLE_CLUES = 4  # nor a twist, and clues may be added to make a board fair, easier or different


@unique
class Opening(Enum):
    """The way in that a board aims for, with the share of boards that aim for it."""

    ANY = 0.37  # mostly a gem beside a wall or the edge
    OPEN = 0.35  # no gem gives its line away, so the player begins with a sketch
    END = 0.28  # a wall turns the beam at its first or last cell


class Aim(NamedTuple):
    """What a board should be like. It is held for many tries, or it would favour whatever is easiest to make."""

    shape: Shape
    blocked: bool
    shortcut: bool  # the blocked way has fewer mirrors, as in the worked example
    detour: bool
    roundabout: bool  # some beam moves away from its socket
    twist: bool  # the obvious sketch fails, and an idea mends it
    open_middle: bool  # no gem lies between a board's only two mirrors
    opening: Opening
    is_in_turn: bool  # the order's variant chose its turn pattern


def aim(
    givens: Givens,
    random: Random,
    theme: str | None = None,
    paired_gems: bool = False,
    proved: bool = False,
    variant: int | None = None,
) -> Aim:
    """Draw an aim. `proved` says that the board's hints are to be proofs, and a `variant` may set its kind of route."""
    tray, shape = givens.tray, Shape(crossing=3.0 if theme == "self_crossing" else 0.7, pairing=float(paired_gems))
    shape = shape._replace(roomy=random.random() < _ROOMY)
    if len(givens.ports) > 2:
        is_drawn = random.random() < _SHARED if variant is None else _SHARED_IN_TURN[variant % len(_SHARED_IN_TURN)]
        shares = tray == 1 or theme in ("shared_mirror", "share") or is_drawn
        fewest = max(tray // 3, 1)
        shape = shape._replace(first=random.randint(fewest, max(tray - fewest, fewest)), shares=int(shares))
        if theme != "self_crossing":
            # Twins should meet. If they share a mirror and cross as well, they could as well share the crossing.
            shape = shape._replace(crossing=-1.0 if shares else 1.2)
    level = _level(givens, theme)
    detours = next((share for least, share in _DETOURS if level >= least and len(givens.ports) == 2), 0)
    detour, roundabout = (
        theme in DETOUR_THEMES or random.random() < detours,
        level >= ROUNDABOUT_LEVEL,
    )
    is_in_turn = variant is not None and len(givens.ports) == 2 and tray < _LARGE_TRAY and not (theme or givens.pieces)
    if is_in_turn:
        word, detour = turn_patterns.in_turn(tray, level, bool(detours), variant or 0, random)
        shape = shape._replace(turns=int(word, 2))
    else:
        shape = with_new_turns(givens, shape, random, theme, detour)
    twist = (level >= _TWIST_LEVEL or (roundabout and random.random() < _EARLY_TWISTS)) and not shape.shares
    blocked_share = _BLOCKED.get(tray, _BLOCKED_TWINS if proved and len(givens.ports) > 2 else 0)
    blocked = theme == "blocked_way" or (not _is_a_z(givens, shape) and random.random() < blocked_share)
    shortcut = blocked and tray > 2 and random.random() < _SHORTCUT
    # With the gems in their nearest order, little but a shortcut can mislead the first sketch.
    if needs_a_shortcut := twist and not detour and len(givens.ports) == 2:
        blocked = shortcut = True
    is_free = tray >= LEAST_TWISTING_TRAY and not (givens.pieces or givens.symmetry or theme)
    openings = _opening_shares(givens, shape, proved, needs_a_shortcut)
    opening = random.choices(list(openings), list(openings.values()))[0] if is_free else Opening.ANY
    return Aim(shape, blocked, shortcut, detour, roundabout, twist, random.random() < _OPEN_MIDDLE, opening, is_in_turn)


def _opening_shares(givens: Givens, shape: Shape, proved: bool, needs_a_shortcut: bool) -> dict[Opening, float]:
    """Return how often to aim for each way in. On a large board some are far dearer than others."""
    shares = {each: each.value for each in Opening}
    if givens.tray < _LARGE_TRAY:
        return shares
    if needs_a_shortcut:
        # Each line that a glance shows makes the shortcut less tempting, but a proof needs some.
        return {Opening.ANY if proved else Opening.OPEN: 1}
    if len(givens.ports) == 2:
        # Only half of a lone beam's turn patterns allow a wall at an end, so those make up for the rest.
        shares[Opening.ANY if _can_turn_at_once(shape) else Opening.END] = 0
    shares[Opening.OPEN] *= 0 if proved else _FEWER_OPEN
    return shares


def _can_turn_at_once(shape: Shape) -> bool:
    """Return whether a route can turn on its first cell. It runs along the edge, where the same turn would lose it."""
    return shape.turns == ANY or shape.turns & 0b11 in (0b01, 0b10)


def _level(givens: Givens, theme: str | None) -> float:
    """Return how much is expected of a board. A picture or a theme can leave no room for a twist."""
    has_a_picture = max(givens.count(GEM), givens.count(WALL)) >= _PICTURE
    is_free = givens.tray >= LEAST_TWISTING_TRAY and theme not in _EASY_THEMES and not has_a_picture
    return givens.tray + sum(givens.size) / 2 if is_free else 0


def with_new_turns(givens: Givens, shape: Shape, random: Random, theme: str | None, detour: bool) -> Shape:
    """Return the shape with a turn pattern that suits the board's level, and that has room for a detour if need be."""
    tray, level = givens.tray, _level(givens, theme)
    while len(givens.ports) == 2:
        word = turn_patterns.drawn(tray, random, _TURNS_OF_THEME.get(theme, ""))
        if theme in _TURNS_OF_THEME or turn_patterns.suits(word, level, detour):
            # A route may be turned round, so the end that can turn on its first cell comes first.
            is_backwards = tray >= _LARGE_TRAY and word[-1] == word[-2] and word[0] != word[1]
            return shape._replace(turns=int(word[::-1] if is_backwards else word, 2))
    return shape


def _is_a_z(givens: Givens, shape: Shape) -> bool:
    """Return whether a route is a Z of two mirrors. That has no shorter rival, but can need a gem on each side."""
    return givens.tray == 2 and shape.turns in (0b01, 0b10)


def shape(givens: Givens, wanted: Aim, strictness: Strictness, random: Random) -> Shape:
    """Return the shape that the next route should have. Where the givens leave few routes, any shape will do."""
    if strictness < Strictness.ANY_SHAPE and givens.count(GEM + "/\\") < 2:
        return wanted.shape._replace(turns_at_once=wanted.opening is Opening.END and _can_turn_at_once(wanted.shape))
    shares = (
        wanted.shape.shares if strictness < Strictness.ANY_SHAPE else len(givens.ports) > 2 and random.random() < 0.5
    )
    return wanted.shape._replace(
        turns=ANY,
        roomy=False,
        first=ANY if givens.pieces else wanted.shape.first,
        shares=int(shares),
    )


def routes_compared(givens: Givens, strictness: Strictness) -> int:
    """Return how many routes to choose among. A small tray has too few to be choosy."""
    return 1 if strictness >= Strictness.MORE_CLUES else max(min(_ROUTES_COMPARED, 3 * givens.tray - 4), 1)


def style(givens: Givens, wanted: Aim, strictness: Strictness, random: Random, paired_gems: bool = False) -> Style:
    """Return how to choose the clues: fewer gems than legs, and none of the kind that a picture is made of."""
    tray, gems, walls = givens.tray, givens.count(GEM), givens.count(WALL)
    shortcut, first_gems = wanted.shortcut and strictness < Strictness.ANY_WAYS, least_gems(givens)
    most_gems = gems + (0 if gems >= _PICTURE else max(tray - 1, 2) + paired_gems)
    most_walls = walls + (0 if walls >= _PICTURE > gems else tray * (2 if givens.symmetry else 1))
    weight = 0.1 if gems >= _PICTURE else 10.0 if walls >= _PICTURE else random.choice(_GEM_WEIGHTS)
    if gems >= _PICTURE:
        most_walls += tray
    if strictness >= (Strictness.IDLE_CLUES if max(gems, walls) >= _PICTURE else Strictness.MORE_CLUES):
        most_gems = most_walls = _UNLIMITED
    detour = wanted.detour and strictness < Strictness.MORE_CLUES
    open_gems = wanted.opening is Opening.OPEN and strictness < Strictness.ANY_WAYS
    return Style(first_gems, weight, most_gems, most_walls, paired_gems, shortcut, gems < _PICTURE, detour, open_gems)


def clues_for_fairness(givens: Givens, strictness: Strictness) -> int:
    """Return how many idle clues to try on a board that needs a guess. Where routes abound, it is none."""
    if strictness >= Strictness.IDLE_CLUES:
        return _UNLIMITED
    return givens.tray if givens.pieces and strictness >= Strictness.ANY_WAYS else 0


def opening_wall(givens: Givens, route: Route) -> list[Piece]:
    """Return a wall that would force a route's first or last mirror, if one of them is next to its port."""
    for port in (port for beam in route.beams for port in beam):
        (row, column), (down, right) = port.outside(givens.size), port.inward
        mirror, behind = (row + down, column + right), (row + 2 * down, column + 2 * right)
        if route.clue(givens.square(mirror)) is None and route.clue(givens.square(behind)) == WALL:
            return [(*behind, WALL)]
    return []


def lacks_its_opening(givens: Givens, draft: Draft, wanted: Aim, strictness: Strictness) -> bool:
    """Return whether the wall that was to force a large board's first or last mirror proved idle, and was lifted."""
    is_asked = wanted.opening is Opening.END and givens.tray >= _LARGE_TRAY and _can_turn_at_once(wanted.shape)
    if not is_asked or strictness >= Strictness.ANY_WAYS:
        return False
    grid = draft.painting.puzzle.grid
    return not any(grid[givens.square(wall[:2])] == ord(WALL) for wall in opening_wall(givens, draft.route))


def giveaways(givens: Givens, route: Route, wanted: Aim, strictness: Strictness) -> range:
    """Return the squares between a route's only two mirrors, where a gem would show the way."""
    if givens.tray != 2 or len(givens.ports) > 2 or strictness >= Strictness.MORE_CLUES or not wanted.open_middle:
        return range(0)
    first, last = (square for square, mark in enumerate(route.marks.decode()) if mark in MIRRORS)
    return range(first, last, 1 if last - first < givens.width else givens.width)


def falls_short(givens: Givens, draft: Draft, wanted: Aim, strictness: Strictness) -> bool:
    """Return whether a draft has too few needed clues, so that it would be read and not solved."""
    if givens.pieces or strictness >= Strictness.MORE_CLUES or (givens.tray == 2 and not wanted.open_middle):
        return False
    is_open = not draft.walls if givens.tray == 2 and not wanted.blocked else wanted.blocked and draft.closes == NO_WAY
    unblocked = is_open and strictness < Strictness.ANY_WAYS
    # Of two gems on the two long sides of a U, one is always idle.
    gems = 1 if givens.tray == 2 and (strictness or not _is_a_z(givens, wanted.shape)) else least_gems(givens)
    return unblocked or draft.gems < gems or draft.gems + draft.walls < min(givens.tray, 2 + givens.tray // 2)


def least_gems(givens: Givens) -> int:
    return min(givens.tray, max((givens.tray + 1) // 2, 2))


def misses_its_twist(draft: Draft, wanted: Aim, strictness: Strictness) -> bool:
    """Return whether a draft can be seen to miss its aim, without being solved."""
    if strictness >= Strictness.IDLE_CLUES:
        return False
    is_detour, is_direct, has_an_idle_beam = traits(draft.painting)
    is_plain = has_an_idle_beam or (wanted.detour and not is_detour)
    return (wanted.roundabout and is_direct) or (is_plain and strictness < Strictness.MORE_CLUES)


def solves_dully(appraisal: Appraisal, wanted: Aim, strictness: Strictness) -> bool:
    """Return whether the player's way through a board has no twist where one is wanted, or has too many."""
    if strictness >= Strictness.IDLE_CLUES or appraisal.reasoning.guesses:
        return False
    reasoning, is_choosy = appraisal.reasoning, strictness < Strictness.MORE_CLUES
    if not reasoning.tries:
        return wanted.twist
    idea = key_mend(reasoning, reasoning.mends[-1])
    if wanted.twist and len(appraisal.route.paths) == 2 and not appraisal.route.shared and idea.rung != "owner":
        return True  # the twins never affect each other
    # To be told only that a gem was missed is no idea.
    is_slight = idea.rung == "further" and reasoning.tries[idea.start].overlooked in reasoning.known.gems
    return is_choosy and (is_slight or len(reasoning.tries) > _MOST_TRIES)
