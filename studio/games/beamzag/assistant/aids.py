"""What the assistant offers besides repairs. Each aid loads the compiled search only when it is called."""

from functools import partial

from studio.core.game import Aid, Change, Request
from studio.games.beamzag.board import BeamzagBoard


def _finish(board: BeamzagBoard, request: Request) -> list[Change]:
    from studio.games.beamzag.assistant.finish import finish

    return finish(board, request)


def _strip(board: BeamzagBoard, request: Request) -> list[Change]:
    from studio.games.beamzag.assistant.idle import strip_idle

    return strip_idle(board, request)


def _variants(board: BeamzagBoard, request: Request, harder: bool) -> list[Change]:
    from studio.games.beamzag.assistant.variants import variants

    return variants(board, request, harder)


AIDS: tuple[Aid[BeamzagBoard], ...] = (
    Aid(
        "finish",
        "Finish my route",
        "Gems and walls that make your mirrors the one answer",
        _finish,
        False,
        takes_crux=True,
    ),
    Aid(
        "strip",
        "Strip idle clues",
        "Remove the gems and walls that the board does not need",
        _strip,
        True,
        needs_idle=True,
    ),
    Aid("harder", "Harder", "Nearby unique boards with a higher score", partial(_variants, harder=True), True),
    Aid("easier", "Easier", "Nearby unique boards with a lower score", partial(_variants, harder=False), True),
)
