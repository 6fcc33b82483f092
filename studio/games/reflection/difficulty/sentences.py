"""The ladder's moves as steps: a fact about one clue or the stock, and what follows from it.

The sentences give no rows or columns. A step marks the clue and the cells that it speaks of.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from studio.core.board import EMPTY
from studio.core.geometry import Cell, port_at
from studio.core.rating import GUESSES, LazySequence, Step
from studio.core.words import counted, listed
from studio.games.reflection.clues import Colour
from studio.games.reflection.difficulty.cases import Evidence
from studio.games.reflection.difficulty.deductions import Deduction
from studio.games.reflection.difficulty.marks import DONE, marks_of
from studio.games.reflection.difficulty.moves import MoveFinder
from studio.games.reflection.difficulty.viewpoint import Viewpoint
from studio.games.reflection.pieces import ANGLED, CORNERS, NAMES, named, one_of, stock_words, without

Findings = dict[Cell, str]  # what each cell that a move narrows may still hold

_MOST_NAMED = 2  # kinds of piece in one sentence
_MOST_OTHERS, _MOST_STUCK = 5, 4
_SUBJECT = 1  # the style of the beam that a step is about


class Telling(NamedTuple):
    """A move as a step, with the parts of its text, which a hint spreads over two frames."""

    step: Step
    rule: str  # what the clue demands. It is empty for a move that is not about a clue
    conclusion: str


def steps_of(view: Viewpoint, moves: Sequence[Deduction]) -> list[Step]:
    """Return a step for each move, with the other pieces that a player could have placed instead."""
    return [
        replace(told.step, others=LazySequence(partial(_others, view, moves[: index + 1])))
        for index, told in enumerate(tellings(view, moves))
    ]


def stuck_step(view: Viewpoint, moves: Sequence[Deduction]) -> Step | None:
    """Return the step that says where a player sticks after these moves, or None if they place the whole stock."""
    domain = moves[-1].after if moves else view.puzzle.blank
    if not (left := without(view.board.stock, "".join(glyph for _, _, glyph in view.pieces(domain)))):
        return None
    marks = marks_of(view.puzzle, domain)
    unfinished = np.flatnonzero(marks.tip != DONE).tolist()
    shortest = sorted(unfinished, key=lambda beam: view.puzzle.length[beam] - marks.crossed[beam])
    cells = tuple(dict.fromkeys(view.cells(marks.tip[shortest].tolist())))[:_MOST_STUCK]
    text = f"Every beam is settled, and no clue needs the {counted(len(left), 'piece')} that the stock still has."
    if cells:
        text = f"With {counted(len(left), 'piece')} to place, no clue settles more. Beams stick at the marked cells."
    rays = tuple(dict.fromkeys(ray for each in _evidence(view, moves) for ray in each.rays(domain)))
    return Step(text, GUESSES[0], cells, rays=rays, stuck=True)


def tellings(view: Viewpoint, moves: Sequence[Deduction]) -> list[Telling]:
    """Put moves that follow one another into words."""
    evidence = _evidence(view, moves)
    about_beams = np.cumsum([0, *map(_is_about_a_beam, moves)])
    return [_tell(view, move, evidence[:count]) for move, count in zip(moves, about_beams, strict=False)]


def _is_about_a_beam(move: Deduction) -> bool:
    return move.rung not in ("stock", *GUESSES)


def _evidence(view: Viewpoint, moves: Sequence[Deduction]) -> list[Evidence]:
    evidence: list[Evidence] = []
    for move in filter(_is_about_a_beam, moves):
        evidence.append(Evidence(view, move, tuple(evidence)))
    return evidence


def _others(view: Viewpoint, moves: Sequence[Deduction]) -> list[Step]:
    """Return the easiest steps that could be taken in place of the last move, and that place other pieces."""
    seen, earlier = set(moves[-1].proved()), _evidence(view, moves[:-1])
    others: list[Step] = []
    for move in MoveFinder(view.puzzle).available(moves[-1].before):
        if len(others) < _MOST_OTHERS and not seen.issuperset(move.proved()):
            seen.update(move.proved())
            others.append(_tell(view, move, earlier).step)
    return others


def _tell(view: Viewpoint, move: Deduction, earlier: Sequence[Evidence]) -> Telling:
    changed = np.flatnonzero(move.before != move.after).tolist()
    found = dict(sorted((view.cell(square), view.glyphs(move.after[square])) for square in changed))
    holding = {cell: glyphs for cell, glyphs in found.items() if EMPTY not in glyphs}
    others = [each for each in earlier if each.beam != move.subject or not _is_about_a_beam(move)]
    step = Step(
        "",
        move.rung,
        tuple(holding or found),
        placed=tuple((*cell, glyph) for cell, glyph in holding.items() if len(glyph) == 1),
        cleared=tuple(cell for cell, glyphs in found.items() if glyphs == EMPTY),
        rays=tuple(dict.fromkeys(ray for each in others for ray in each.rays(move.before))),
        effort=move.effort,
    )
    if move.rung in GUESSES:
        held = _holds(holding) or "a beam passes straight through the marked cell"
        text = f"No short reason was found here, so this is a guess. In the answer, {held}."
        return Telling(replace(step, text=text), "", text)
    if move.rung == "stock":
        return _about_the_stock(view, move, step, holding)
    return _about_a_beam(view, Evidence(view, move, earlier), step, holding)


def _about_a_beam(view: Viewpoint, evidence: Evidence, step: Step, holding: Findings) -> Telling:
    beam, routes = evidence.beam, [evidence.route(way) for way in evidence.arriving]
    clue, ends = view.clues[beam], [port_at(view.board.size, route[-1]) for route in routes]
    assert clue
    rays = [ray for way in evidence.arriving for ray in view.known_rays(way.domain, beam, _SUBJECT)]
    step = replace(
        step,
        cases=evidence.cases(),
        rays=(*step.rays, *dict.fromkeys(rays)),
        ports=tuple(dict.fromkeys((view.ports[beam], *filter(None, ends)))),
    )
    if not holding:
        step = replace(step, lines=_runs(step.cells))
    depth = "in its first cell" if clue.depth == 1 else f"{clue.depth} cells in"
    rule = {
        Colour.GREEN: f"must reach another {clue} in exactly {clue.depth} cells",
        Colour.YELLOW: f"must bounce back {depth}",
        Colour.GRAY: f"must be swallowed {depth}",
    }[clue.colour]
    if clue.colour is Colour.GREEN and clue.depth == 1:
        rule = "must turn out of the grid in its first cell"
    if len(routes) > 1:
        count, each = ("two", "Either way") if len(routes) == 2 else ("three", "Whichever it takes")
        held = _holds(holding) or "it runs straight through the shaded cells"
        ways, follows = f"{count} ways are open", f"{each}, {held}."
    else:
        ways = "" if clue.depth == 1 else "only this way works"
        follows = f"So {_holds(holding) or 'no mirror turns a beam in the shaded cells'}."
    if lead := _with_what_is_left(view, evidence, clue.colour):
        ways = f"{lead}, {ways or 'only this works'}"
    conclusion = f"{ways[0].upper()}{ways[1:]}. {follows}" if ways else follows
    rule = f"This {clue} {rule}."
    return Telling(replace(step, text=f"{rule} {conclusion}"), rule, conclusion)


def _with_what_is_left(view: Viewpoint, evidence: Evidence, colour: Colour) -> str:
    """Return the words that remind the reader of the stock, where the stock is what closes a beam's other ways."""
    left = without(view.board.stock, "".join(glyph for _, _, glyph in view.pieces(evidence.move.before)))
    turning = "".join(glyph for glyph in left if glyph in ANGLED + CORNERS)
    if evidence.counts and turning:
        is_short = colour is Colour.GREEN and len(set(turning)) <= _MOST_NAMED
        return f"with {stock_words(turning) if is_short else 'the pieces that are'} left"
    lacking = [NAMES[glyph] for glyph in ANGLED if glyph not in turning]
    if lacking and evidence.move.rung not in ("short", "straight"):
        return f"with no {lacking[0] if len(lacking) == 1 else 'angled mirror'} left"
    return "with the pieces that are left" if evidence.counts else ""


def _about_the_stock(view: Viewpoint, move: Deduction, step: Step, holding: Findings) -> Telling:
    group, count = int(view.puzzle.groups[move.subject]), int(view.puzzle.stock[move.subject])
    glyphs = view.glyphs(group)
    using = sorted(view.cell(at) for at, kinds in enumerate(move.before.tolist()) if kinds and not kinds & ~group)
    if len(glyphs) == 1:
        kind = NAMES[glyphs]
        fact = {1: f"The only {kind} is placed", 2: f"Both {kind}s are placed"}.get(count)
        fact = fact or f"All {named(glyphs, count)} are placed"
    elif len(glyphs) <= _MOST_NAMED:
        fact = f"The shaded cells use up every {listed((NAMES[glyph] for glyph in glyphs), 'and')}"
    else:
        fact = f"Between them, the shaded cells use up {len(glyphs)} kinds of piece"
    text = f"{fact}, so {_holds(holding) or 'no other cell holds one'}."
    step = replace(step, text=text, cells=tuple(holding or using), lines=tuple((cell, cell) for cell in using))
    return Telling(step, "", text)


def _holds(holding: Findings) -> str:
    """Return what the cells are now known to hold, or nothing if there are none."""
    kinds = list(holding.values())
    if len(kinds) == 1:
        return f"the marked cell holds {one_of(kinds[0]) if len(kinds[0]) <= _MOST_NAMED else 'a piece'}"
    if any(len(glyphs) > 1 for glyphs in kinds) or (len(set(kinds)) > 1 and set(kinds) != set(ANGLED)):
        return "each marked cell holds a piece"
    return f"the marked cells hold {stock_words(''.join(kinds))}" if kinds else ""


def _runs(cells: Sequence[Cell]) -> tuple[tuple[Cell, Cell], ...]:
    """Return sorted cells as straight runs, taking those along a row before those down a column."""
    runs, left = [], list(cells)
    while left:
        first = last = left.pop(0)
        down, right = (0, 1) if (first[0], first[1] + 1) in left else (1, 0)
        while (following := (last[0] + down, last[1] + right)) in left:
            left.remove(last := following)
        runs.append((first, last))
    return tuple(runs)
