"""Reads what a step or a case says, and holds it against the tracer and a plain search. The ladder is not used."""

import re
from collections import Counter

from studio.core.board import overlaid
from studio.core.geometry import inside
from studio.drawing.frames import crossed_cells
from studio.games.reflection.beams import trace, twin_warps
from studio.games.reflection.pieces import NAMES, ONWARD, named, one_of, stock_words

TURNING = "/\\LF7J"


def gives(board, pieces, port):
    path = trace(overlaid(board.bare_grid, pieces))[port]
    return path, path.clue(board.bounce)


def is_unmet(board, path, clue):
    """True if a beam gives another clue, or ends at a port that shows another."""
    return path.clue(board.bounce) != clue or (path.exit and board.clue_at[path.exit] != clue)


def check_case(board, case, known):
    """Lay the case, fire its clue's beam, and see it fail as its words say. `known` are the pieces placed before."""
    port, text, held = case.ports[0], case.text, {piece[:2]: piece[2] for piece in case.attempt}
    clue, (path, given) = board.clue_at[port], gives(board, case.attempt, port)
    assert (
        len(held) == len(case.attempt) and not set(held) & set(board.holding("W")) and set(known) <= set(case.attempt)
    )
    assert set(case.pieces) == set(case.attempt) - set(board.answer)
    assert tuple(path.cells[: len(case.path)]) == case.path
    assert case.rays[0].points[0] == port.outside(board.size) and set(case.path[:-1]) <= set(crossed_cells(case.rays))
    last, over = case.path[-1], Counter(held.values()) - Counter(board.stock)
    assert case.cells == ((last,) if "crossed cell" in text else case.cells)
    if count := re.search(r"after (?:only )?(\d+) cell", text):
        assert len(path.cells) == int(count[1]) and given != clue
    if "must bounce back in" in text or "must be swallowed in" in text:
        assert len(case.path) == clue.depth and ("bounce" in text) == (clue.colour == "yellow")
    match case.fault:
        case "stopped":
            assert "stops it" in text and path.colour != "green" and last in held
        case "lost":
            assert "leaves the grid" in text and path.colour == "green"
        case "far":
            assert f"free {clue} in exactly {clue.depth} cells" in text and is_unmet(board, path, clue)
        case "unstopped":
            assert given != clue
            assert ("holds a warp" in text) == (board[last] == "W") and ("the piece there" in text) == (last in held)
            assert "already passed" not in text or last in case.path[:-1]
        case "stock":
            assert held[last] in over or (over and "more" not in text)
            assert "more" not in text or f"more {NAMES[held[last]]}s than" in text
        case "crossing":
            assert "another beam's way" in text and last in crossed_cells(case.beside)
            spoilt = trace(board.painted(last, held[last]).grid)
            assert any(spoilt[other] != beam for other, beam in trace(board.grid).items() if other != port)
        case "spoils":
            other = case.ports[1]
            assert f"the {board.clue_at[other]} with the dashed beam" in text
            spoilt, _ = gives(board, case.attempt, other)
            assert last in spoilt.cells and is_unmet(board, spoilt, board.clue_at[other])
        case _:
            raise AssertionError(case.fault)


def check_words(board, step, known):
    """The clue, the pieces and the stock that a step names are those of the board."""
    text, left = step.text, Counter(board.stock) - Counter(glyph for _, _, glyph in known)
    if named_clue := re.match(r"This (\w+ \d+) ", text):
        clue = board.clue_at[step.ports[0]]
        assert named_clue[1] == str(clue)
        assert all(int(count) == clue.depth for count in re.findall(r"(\d+) cells", text))
        assert ("first cell" in text) == (clue.depth == 1)
    if holds := re.search(r"the marked cell holds (.*)\.", text):
        [cell] = step.cells
        assert board[cell] != "."
        kinds = [board[cell], *(pair for glyph in NAMES for pair in (glyph + board[cell], board[cell] + glyph))]
        assert holds[1] in ("a piece", *map(one_of, kinds))
    if holds := re.search(r"the marked cells hold (.*)\.", text):
        assert holds[1] == stock_words("".join(board[cell] for cell in step.cells))
    if "each marked cell holds" in text:
        assert all(board[cell] != "." for cell in step.cells)
    if "no mirror turns" in text or "straight through" in text:
        assert not any(board[cell] in TURNING for cell in step.cells)
    if lacking := re.search(r"With no (.*) mirror left", text):
        assert not any(left[glyph] for glyph in lacking[1].replace("angled", "/\\"))
    elif (stock := re.search(r"With (.*) left,", text)) and "pieces that" not in text:
        assert stock[1] == stock_words("".join(glyph for glyph in left.elements() if glyph in TURNING))
    if used := re.match(r"(?:The only|Both|All) (.*) (?:is|are) placed", text):
        words = {g: (NAMES[g], f"{NAMES[g]}s", named(g, board.stock.count(g))) for g in board.stock}
        [glyph] = [glyph for glyph in words if used[1] in words[glyph]]
        assert not left[glyph]
    if "use up" in text:
        shaded = [board[cell] for cell, _ in step.lines]
        assert all(shaded.count(glyph) == board.stock.count(glyph) for glyph in shaded)


def open_ways(board, port, possible):
    """Yield each route that gives a clue, as its cells with their glyphs, if each cell holds what `possible` allows.

    The pieces that a route needs, with those that are placed, must be in the stock.
    """
    clue, warps = board.clue_at[port], twin_warps(board.grid)
    placed = {cell: glyphs for cell, glyphs in possible.items() if len(glyphs) == 1}
    partners = [other.outside(board.size) for other, shown in board.clue_at.items() if shown == clue and other != port]

    def walk(cell, heading, route, held):
        cell = cell[0] + heading[0], cell[1] + heading[1]
        if not inside(board.size, cell):
            if clue.colour == "green" and len(route) == clue.depth and cell in partners:
                yield route
            return
        if cell in warps:
            if len(route) + 2 <= clue.depth:
                yield from walk(warps[cell], heading, [*route, (cell, "W"), (warps[cell], "W")], held)
            return
        for glyph in held.get(cell, possible[cell]) if len(route) < clue.depth else "":
            now, longer = held | {cell: glyph}, [*route, (cell, glyph)]
            if glyph != "." and list(now.values()).count(glyph) > board.stock.count(glyph):
                continue
            if onward := ONWARD[glyph].get(heading):
                if glyph not in "|=" or "." not in held.get(cell, possible[cell]):  # it does what an empty cell does
                    yield from walk(cell, onward, longer, now if glyph != "." else held)
            elif len(longer) == clue.depth and clue.colour == ("gray" if glyph == "O" else "yellow"):
                yield longer

    return walk(port.outside(board.size), port.inward, [], placed)
