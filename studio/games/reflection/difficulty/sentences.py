"""The ladder's moves as steps: a fact about one clue or the stock, and what follows from it."""

from collections.abc import Sequence

import numpy as np

from studio.core.board import EMPTY
from studio.core.geometry import Cell
from studio.core.rating import GUESSES, Step
from studio.core.scene import Ray
from studio.core.words import counted, listed, place
from studio.games.reflection.clues import Colour
from studio.games.reflection.difficulty.cases import Evidence
from studio.games.reflection.difficulty.deductions import Deduction
from studio.games.reflection.difficulty.marks import DONE, marks_of
from studio.games.reflection.difficulty.telling import in_telling_order
from studio.games.reflection.difficulty.viewpoint import Viewpoint
from studio.games.reflection.difficulty.ways import SPOILS
from studio.games.reflection.pieces import ANGLED, CORNERS, NAMES, WARP, named, one_of, stock_words, without
from studio.games.reflection.scene import path_rays, rays_along

Findings = dict[Cell, str]  # what each cell that a move narrows may still hold

_MOST_NAMED = 3  # cells in a list


def steps_of(view: Viewpoint, moves: Sequence[Deduction]) -> tuple[Step, ...]:
    steps, beams, moves = [], [], in_telling_order(view.puzzle, moves)
    for index, move in enumerate(moves):
        changed = np.flatnonzero(move.before != move.after).tolist()
        found = dict(sorted((view.cell(square), view.glyphs(move.after[square])) for square in changed))
        evidence, cells, rays = None, list(found), []
        if move.rung in GUESSES:
            text = _guess(move, found)
        elif move.rung == "stock":
            text, cells = _stock(view, move, found)
        else:
            evidence = Evidence(view, move, moves[:index])
            text = _beam(view, move, evidence, found)
            beams.append(move.subject)
            if len(evidence.arriving) > 1:
                rays = [ray for way in evidence.arriving for ray in evidence.rays(way, style=1)]
        steps.append(
            Step(
                text[0].upper() + text[1:],
                move.rung,
                tuple(cells),
                placed=tuple((*cell, glyph) for cell, glyph in found.items() if len(glyph) == 1 and glyph != EMPTY),
                cleared=tuple(cell for cell, glyph in found.items() if glyph == EMPTY),
                cases=evidence.cases() if evidence else (),
                rays=(*_known_rays(view, move, beams, beams[-1] if evidence else None), *rays),
                effort=move.effort,
            )
        )
    return tuple(steps)


def _known_rays(view: Viewpoint, move: Deduction, beams: list[int], subject: int | None) -> list[Ray]:
    """The beams that steps have spoken of, as far as they are known. The step's own stands out."""
    marks, rays = marks_of(view.puzzle, move.after), []
    for beam in dict.fromkeys(beams):
        port, path, style = view.ports[beam], view.paths[beam], int(beam == subject)
        if marks.tip[beam] == DONE:
            rays += path_rays(view.board, port, path, style)
        else:
            rays += rays_along(view.board, port, path.cells[: marks.crossed[beam] + 1], style, reach=0.6)
    return rays


def _beam(view: Viewpoint, move: Deduction, evidence: Evidence, found: Findings) -> str:
    clue, path = view.clue(move.subject), view.paths[move.subject]
    pieces = _pieces(found)
    if evidence.counts:
        clue = f"with {_left(view, move)} left, {clue}"
    if (ways := len(evidence.arriving)) > 1:
        each = "Either way" if ways == 2 else "Whichever it takes"
        return f"{clue} has {ways} ways. {each}, {pieces or f'it runs straight through {_where(list(found))}'}."
    fact = _green(view, move, evidence) if path.colour is Colour.GREEN else _ending(view, move, evidence)
    if not pieces:
        return f"{clue} {fact}." + " So no beam turns there." * _is_one_spoiler(view, move, evidence)
    # A double mirror that the beam runs along neither turns nor stops it, so it needs a word of its own.
    stop = None if path.colour is Colour.GREEN else path.cells[-1]
    passed = {cell: held for cell, held in found.items() if cell != stop and not set(held) & set(ANGLED + CORNERS)}
    met, along = _pieces({cell: held for cell, held in found.items() if cell not in passed}), _pieces(passed)
    if not met:
        return f"{clue} {fact}. So, to let it pass, {along}."
    return f"{clue} {fact}. So {met}." + f" To let it pass, {along}." * bool(along)


def _green(view: Viewpoint, move: Deduction, evidence: Evidence) -> str:
    path = view.paths[move.subject]
    is_warped = any(view.board[cell] == WARP for cell in path.cells)
    is_straight = not is_warped and not _turning(view, path.cells)
    way = f"{'run straight across' if is_straight else 'go'} to {path.exit}"
    if evidence.failing:
        return f"must {way}: {_why_not(evidence)}"
    if move.rung == "straight":
        if is_warped:
            return f"can only run straight through the warps to {path.exit}"
        return f"can reach no partner but {path.exit}, so it runs straight across"
    if move.rung == "partner":
        lacking = [NAMES[glyph] for glyph in ANGLED if glyph not in _unplaced(view, move)]
        why = f"with no {listed(lacking, 'or')} to place, " * bool(lacking and not evidence.counts)
        return f"has the length for {listed(evidence.rivals(), 'or')} too, but {why}it can only {way}"
    if evidence.closed and not evidence.counts:
        return f"has one way, to {path.exit}, that does not turn where another beam passes"
    if len(path.cells) == 1:
        return f"must turn in its first cell, to {path.exit}"
    return f"has only one way of {len(path.cells)} cells, to {path.exit}"


def _ending(view: Viewpoint, move: Deduction, evidence: Evidence) -> str:
    path = view.paths[move.subject]
    fact = "bounces back" if path.colour is Colour.YELLOW else "is swallowed"
    fact += " in its first cell" if len(path.cells) == 1 else f" {len(path.cells)} cells in"
    if _is_one_spoiler(view, move, evidence):
        return f"{fact}. {evidence.cases()[0].text[:-1]}"
    if evidence.failing:
        return f"{fact}, at {place(path.cells[-1])}: {_why_not(evidence)}"
    if len(path.cells) == 1:
        return fact
    if move.rung == "count":
        return f"{fact}, by the one way that can be built"
    if turns := _turning(view, path.cells[:-1]):
        where = _where(turns) if len(turns) <= _MOST_NAMED else f"{len(turns)} mirrors on the way"
        return f"{fact}, and can turn only at {where}"
    return f"{fact}, and no cell before that could turn it"


def _is_one_spoiler(view: Viewpoint, move: Deduction, evidence: Evidence) -> bool:
    """Whether all that a yellow or gray must avoid is one piece in its next cell, which is then named outright."""
    wrong = [(way.fate, len(way.states)) for way in evidence.failing]
    return view.paths[move.subject].colour is not Colour.GREEN and wrong == [(SPOILS, 1)]


def _turning(view: Viewpoint, cells: Sequence[Cell]) -> list[Cell]:
    return [cell for cell in dict.fromkeys(cells) if view.board[cell] in ANGLED + CORNERS]


def _unplaced(view: Viewpoint, move: Deduction) -> str:
    placed = "".join(view.glyphs(kinds) for kinds in move.before.tolist() if not kinds & (kinds - 1))
    return without(view.board.stock, placed)


def _left(view: Viewpoint, move: Deduction) -> str:
    """The pieces that can still turn a beam, or all that are left if none can."""
    left = _unplaced(view, move)
    left = "".join(glyph for glyph in left if glyph in ANGLED + CORNERS) or left
    return stock_words(left) if len(set(left)) < _MOST_NAMED else counted(len(left), "mirror")


def _why_not(evidence: Evidence) -> str:
    """The cases in a phrase."""
    count, faults = len(evidence.failing), sorted(set(map(evidence.fault, evidence.failing)))
    return f"{'its one other way' if count == 1 else 'every other way'} {listed(faults, 'or')}"


def _stock(view: Viewpoint, move: Deduction, found: Findings) -> tuple[str, list[Cell]]:
    """The sentence, and the cells that use the group up or that it settles."""
    group, count = int(view.puzzle.groups[move.subject]), int(view.puzzle.stock[move.subject])
    glyphs = view.glyphs(group)
    using = [view.cell(square) for square, kinds in enumerate(move.before.tolist()) if kinds and not kinds & ~group]
    if len(glyphs) == 1:
        kind = NAMES[glyphs]
        fact = {1: f"the only {kind} is placed", 2: f"both {kind}s are placed"}.get(count)
        fact = fact or f"all {named(glyphs, count)} are placed"
    elif count == len(view.board.stock):
        fact = f"all {count} pieces have their cells"
    else:
        fact = f"the {count} marked cells use up every {listed((NAMES[glyph] for glyph in glyphs), 'and')}"
    settled = [cell for cell, held in found.items() if EMPTY not in held]
    pieces = _pieces(found)
    return f"{fact}, so {pieces}." if pieces else f"{fact}.", sorted(using + settled)


def _guess(move: Deduction, found: Findings) -> str:
    [cell] = found
    if move.rung == "deep":
        return f"no single trial settles anything here. Trials within trials show that {_pieces(found)}."
    return (
        f"try each other move at {place(cell)}. Every one fails, after following {counted(move.followed, 'beam')} "
        f"in all. So {_pieces(found) or 'the beam passes straight through'}."
    )


def _pieces(found: Findings) -> str:
    """The cells that are now known to hold a piece."""
    holding: dict[str, list[Cell]] = {}
    for cell, glyphs in found.items():
        if EMPTY not in glyphs:
            holding.setdefault(glyphs, []).append(cell)
    return listed(
        f"{_where(cells)} {'holds' if len(cells) == 1 else 'each hold'} {one_of(glyphs)}"
        for glyphs, cells in holding.items()
    )


def _where(cells: Sequence[Cell]) -> str:
    rows, columns = zip(*cells, strict=True)
    if len(cells) == 1:
        return place(cells[0])
    if len(set(rows)) == 1:
        return f"{_numbers('column', columns)} of row {rows[0]}"
    if len(set(columns)) == 1:
        return f"{_numbers('row', rows)} of column {columns[0]}"
    if len(cells) <= _MOST_NAMED:
        return listed(f"({row},{column})" for row, column in cells)
    return f"the {len(cells)} marked cells"


def _numbers(noun: str, numbers: Sequence[int]) -> str:
    unbroken = len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1
    return f"{noun}s {f'{numbers[0]} to {numbers[-1]}' if unbroken else listed(numbers)}"
