"""A board to and from TOML."""

import json
import tomllib
from os import PathLike
from pathlib import Path

from studio.core.board import Board
from studio.games import GAMES, game_of


def loads(text: str) -> Board:
    values = tomllib.loads(text)
    game = GAMES[values["game"]]
    board: Board = game.read({key: values[key] for key in game.keys if key in values})
    board.validate()
    return board


def load(path: str | PathLike[str]) -> Board:
    return loads(Path(path).read_text())


def dumps(board: Board) -> str:
    import tomlkit

    values = game_of(board).write(board)
    rows = "\n".join(" ".join(row) for row in values.pop("grid"))
    return f"game = {json.dumps(board.game)}\ngrid = '''\n{rows}\n'''\n" + tomlkit.dumps(values)
