"""Names a new board's file so that a reviewer can place it in a pull request.

A name never changes afterwards, because comments, collections and the published record refer to it.
"""

import datetime as dt
import re

from studio.core.board import Board, digest
from studio.core.recipe import WEEKDAYS
from studio.files.writing import safe_name
from studio.games import game_of

_GENERATED_NAME = re.compile(r"-gen-([0-9a-f]{6})(?:-[0-9]+)?\.toml\Z")


def new_stem(board: Board, date: dt.date | None) -> str:
    """Return a file name with no extension. Its digest keeps two designers' new files apart in git."""
    title = safe_name(board.labels.title)[:24].rstrip("-")
    if "generated" not in board.labels.tags:
        return f"{title}-{digest(f'{board.fingerprint} {date}')[:8]}"
    if date:
        place = f"{date}-{title if board.labels.title.strip() else WEEKDAYS[date.weekday()].lower()}"
    else:
        game = game_of(board)
        place = "{}x{}-{}-{}".format(*board.size, game.rules.supply_size(board), game.options[0].name)
    return f"{place}-gen-{board.fingerprint[:6]}"


def was_repainted(name: str, board: Board) -> bool:
    """Return whether a generated board's file now holds another puzzle than the one that it was named for."""
    found = _GENERATED_NAME.search(name)
    return bool(found and not board.fingerprint.startswith(found[1]))
