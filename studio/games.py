"""The games that the studio serves."""

from studio.beamzag.game import Beamzag
from studio.core.board import Board
from studio.core.game import AnyGame
from studio.reflection.game import Reflection

GAMES: dict[str, AnyGame] = {game.name: game for game in (Beamzag(), Reflection())}
DEFAULT_GAME = Beamzag.name


def game_of(board: Board) -> AnyGame:
    return GAMES[board.game]
