"""What differs between the board in the editor and the one that is now in its file."""

from markupsafe import Markup

from studio.core.board import Board
from studio.core.geometry import cells
from studio.drawing.palette import Palette
from studio.games import game_of
from studio.ui.kit.html import h
from studio.ui.kit.pictures import thumbnail


def comparison(mine: Board, theirs: Board, palette: Palette) -> Markup:
    """The two side by side, with the cells that differ outlined, and a row for each other difference."""
    changed = tuple(cell for cell in cells(mine.size) if mine.size == theirs.size and mine[cell] != theirs[cell])
    one, other = _facts(mine), _facts(theirs)
    rows = [
        h("tr", h("th", name, scope="row"), h("td", one.get(name) or "–"), h("td", other.get(name) or "–"))
        for name in one | other
        if one.get(name) != other.get(name)
    ]
    pictures = [h("td", thumbnail(board, palette, True, changed)) for board in (mine, theirs)]
    head = h("thead", h("tr", h("td"), h("th", "Yours", scope="col"), h("th", "Theirs", scope="col")))
    return h("table.table.design-conflict", head, h("tbody", h("tr", h("th", "Grid", scope="row"), pictures), rows))


def _facts(board: Board) -> dict[str, str]:
    title, author, notes, tags, hints = board.labels
    settings = game_of(board).editing.settings(board)
    return {
        "Title": title,
        "Author": author,
        "Notes": notes,
        "Tags": ", ".join(tags),
        "Hints": " ".join(text for *_, text in hints),
        **{each.label: str(each.value) if each.span else "On" if each.value else "Off" for each in settings},
        **{name.capitalize(): str(port) for name, port in board.fixtures.items()},
    }
