"""What differs between two versions of a board."""

from markupsafe import Markup

from studio.core.board import EMPTY, Board
from studio.core.geometry import Cell, cells, inside, ports
from studio.drawing.palette import Palette
from studio.games import game_of
from studio.ui.kit.html import h
from studio.ui.kit.pictures import thumbnail

_MOST_CELLS_NAMED = 6
_MOST_PHRASES = 2


def changed_cells(board: Board, other: Board) -> tuple[Cell, ...]:
    """Return the cells of `board` that hold something else in `other`. Beyond its edge, `other` counts as empty."""
    return tuple(cell for cell in cells(board.size) if board[cell] != _glyph(other, cell))


def differences(one: Board, other: Board) -> dict[str, tuple[str, str]]:
    """Return each thing that differs by its name, with what each board has. One that it lacks is empty."""
    changed = sorted({*changed_cells(one, other), *changed_cells(other, one)})
    first, second = ({"Cells": _contents(board, changed), **_facts(board)} for board in (one, other))
    pairs = {name: (first.get(name, ""), second.get(name, "")) for name in first | second}
    return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}


def name_edit(before: Board, after: Board) -> str:
    """Name an edit in a few words. It is empty if the boards are the same."""
    found = differences(before, after)
    phrases = [f"{name} from {old or 'none'} to {new or 'none'}" for name, (old, new) in found.items()]
    if contents := found.get("Cells"):
        phrases[0] = contents[1] or f"erasing {contents[0]}"
    return "; ".join(phrases[:_MOST_PHRASES]) + (", and more" if phrases[_MOST_PHRASES:] else "")


def comparison(mine: Board, theirs: Board, palette: Palette) -> Markup:
    """Return a table of the editor's board and the one now in its file, with the cells that differ outlined."""
    pictures = [h("td", thumbnail(a, palette, True, changed_cells(a, b))) for a, b in ((mine, theirs), (theirs, mine))]
    head = h("thead", h("tr", h("td"), h("th", "Yours", scope="col"), h("th", "Theirs", scope="col")))
    rows = [
        h("tr", h("th", name, scope="row"), [h("td", text or "–") for text in pair])
        for name, pair in differences(mine, theirs).items()
    ]
    body = h("tbody", h("tr", h("th", "Grid", scope="row"), pictures), rows)
    return h("table.table.design-conflict", head, body)


def _glyph(board: Board, cell: Cell) -> str:
    return board[cell] if inside(board.size, cell) else EMPTY


def _contents(board: Board, changed: list[Cell]) -> str:
    """Say what a board has on some cells, leaving out the empty ones."""
    names = {
        glyph: f"{tool.label} {glyph}" if len(tool.glyphs) > 1 else tool.label
        for tool in game_of(board).editing.tools(board)
        for glyph in tool.glyphs
    }
    held = [
        "{} at {},{}".format(names.get(glyph, glyph), *cell)
        for cell in changed
        if (glyph := _glyph(board, cell)) != EMPTY
    ]
    if more := held[_MOST_CELLS_NAMED:]:
        return " · ".join([*held[:_MOST_CELLS_NAMED], f"{len(more)} more"])
    return " · ".join(held)


def _facts(board: Board) -> dict[str, str]:
    title, author, notes, tags, hints = board.labels
    editing = game_of(board).editing
    settings = editing.settings(board)
    return {
        "Size": "{}×{}".format(*board.size),
        **{each.label: str(each.value) if each.span else "On" if each.value else "Off" for each in settings},
        **{board.fixture_label(name).capitalize(): str(port) for name, port in board.fixtures.items()},
        **{str(port).capitalize(): editing.port_text(board, port) or "" for port in ports(board.size)},
        "Title": title,
        "Author": author,
        "Notes": notes,
        "Tags": ", ".join(tags),
        "Hints": " ".join(text for *_, text in hints),
    }
