"""What the assistant offers besides repairs. An aid loads the compiled search only when it is called."""

from functools import partial

from studio.core.game import Aid, Change, Request
from studio.games.reflection.board import ReflectionBoard


def _variants(board: ReflectionBoard, request: Request, harder: bool) -> list[Change]:
    from studio.games.reflection.assistant.variants import variants

    return variants(board, request, harder)


AIDS: tuple[Aid[ReflectionBoard], ...] = (
    Aid("harder", "Harder", "Move one piece for a higher score", partial(_variants, harder=True), True),
    Aid("easier", "Easier", "Move one piece for a lower score", partial(_variants, harder=False), True),
)
