"""Boards to order."""

from collections.abc import Callable, Iterator

from studio.api.arguments import File, switch
from studio.core.board import Board
from studio.core.errors import InputError
from studio.core.watch import Watch
from studio.files.boards import BoardLike, as_board


def generate(
    weekday: str | None = None,
    *,
    game: str | None = None,
    boards: File | None = None,
    seed: int | str | None = None,
    where: Callable[[Board], object] | None = None,
    keep: BoardLike | None = None,
    symmetry: str | None = None,
    symmetric_gems: bool = False,
    motif: str | None = None,
    deduction: str | None = None,
    guessing: bool = False,
    watch: Watch | None = None,
    **recipe: object,
) -> Iterator[Board]:
    """Yield different unique boards with their answers laid. Raises `Refused` when it runs out.

    `weekday` picks a row of the default table, or of the workspace `boards`. `recipe` overrides that row's keys,
    such as `rows`, `mirrors` or `band`, or sets `gems` and `walls`. The same `seed` gives the same boards.
    """
    from studio.workspace import Workspace
    from studio.workspace.filling.orders import Theme
    from studio.workspace.filling.stream import stream

    if where is not None and not callable(where):
        raise InputError(f"where is {where!r:.40}; it must be a function of a board")
    kept, gems = None if keep is None else as_board(keep), switch(symmetric_gems, "symmetric_gems")
    theme = Theme({}, deduction, motif, symmetry, gems, kept, switch(guessing, "guessing"), score_only=True)
    made = stream(Workspace(boards) if boards else None, game, weekday, recipe, theme, seed, watch or Watch(), where)
    return (candidate.board for candidate in made)
