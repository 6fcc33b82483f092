"""A design studio for daily laser-and-mirrors puzzles. `__all__` is the public surface; the rest is private."""

from importlib import import_module
from os import PathLike
from typing import TYPE_CHECKING

from studio.api.boards import Play, assist, complete, dumps, edit, rate, reason, repair, solve, trace, what_if
from studio.api.gallery import gallery
from studio.api.generating import generate
from studio.api.packs import check, export, import_pack, verify
from studio.api.tables import findings, import_plays, plays, results, table
from studio.core.board import Board
from studio.core.errors import BoardError, Refused
from studio.core.shown import Shown
from studio.core.verdict import Verdict
from studio.core.watch import Watch
from studio.files.boards import load, loads

if TYPE_CHECKING:
    from studio.analysis import charts
    from studio.ui.editor.widget import Editor
    from studio.workspace import Workspace

__all__ = [
    "BoardError",
    "Editor",
    "Play",
    "Refused",
    "Verdict",
    "Watch",
    "Workspace",
    "assist",
    "charts",
    "check",
    "complete",
    "dumps",
    "edit",
    "export",
    "findings",
    "gallery",
    "generate",
    "import_pack",
    "import_plays",
    "load",
    "loads",
    "plays",
    "rate",
    "reason",
    "repair",
    "results",
    "screen",
    "solve",
    "table",
    "trace",
    "verify",
    "what_if",
]


def screen(name: str = "design", boards: str | PathLike[str] | None = None) -> object:
    """Return the studio as a widget, open at design, calendar, analysis, play or export."""
    from studio.ui.shell import open_studio

    return open_studio(name, boards).frame.widget


def __getattr__(name: str) -> object:
    """Import `charts`, `Editor` and `Workspace` when they are first used, since they would slow every command."""
    if name == "charts":
        return import_module("studio.analysis.charts")
    if module := {"Editor": "studio.ui.editor.widget", "Workspace": "studio.workspace"}.get(name):
        return getattr(import_module(module), name)
    raise AttributeError(f"module 'studio' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


Board.portrait = lambda board: import_module("studio.drawing.svg").board_svg(board)
Shown.as_html = lambda value: str(import_module("studio.api.display").html(value))
