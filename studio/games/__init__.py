"""The games that the studio serves."""

from studio.core.board import Board
from studio.core.game import AnyGame
from studio.games.beamzag.game import BEAMZAG
from studio.games.reflection.game import REFLECTION

GAMES: dict[str, AnyGame] = {game.name: game for game in (BEAMZAG, REFLECTION)}
DEFAULT_GAME = BEAMZAG.name


def game_of(board: Board) -> AnyGame:
    return GAMES[board.game]
