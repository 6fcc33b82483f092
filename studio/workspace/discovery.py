"""Finding workspaces: the one that a notebook means when it names none, and those that stand near one."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from studio.core.errors import InputError
from studio.core.game import AnyGame
from studio.files.boards import LARGEST_FILE, load
from studio.files.text import read_text
from studio.games import DEFAULT_GAME, GAMES, game_of
from studio.workspace.series.settings import read_settings
from studio.workspace.storage.layout import SERIES, SETTINGS, is_board_name, top_workspace

VARIABLE = "STUDIO_BOARDS"  # set by `studio` for its kernels
_MOST_FILES_TRIED = 3


class NearbyWorkspace(NamedTuple):
    folder: Path
    label: str  # such as "boards/reflection"
    game: AnyGame


def default_folder() -> Path:
    """Return the workspace that the studio was started on, or else `boards`, here or beside `notebooks`."""
    if named := os.environ.get(VARIABLE):
        return Path(named)
    here = Path.cwd()
    return (here.parent if here.name == "notebooks" and not (here / "boards").is_dir() else here) / "boards"


def neighbours(folder: Path) -> list[NearbyWorkspace]:
    """List this workspace, the one that holds it, and those beside or inside either. Each gives the same list."""
    folder = folder.absolute()
    top = top_workspace(folder)
    beside = [path for path in _subfolders(top.parent) if path == top or game_in(path)]
    places = sorted({folder, *beside, *(path for outer in beside for path in _subfolders(outer))})
    found = [(place, game_in(place) or (GAMES[DEFAULT_GAME] if place == folder else None)) for place in places]
    return [NearbyWorkspace(place, place.relative_to(top.parent).as_posix(), game) for place, game in found if game]


def _subfolders(folder: Path) -> list[Path]:
    with suppress(OSError):
        names = (path for path in folder.iterdir() if not re.match(rf"\.|{SERIES}$|.*\.toml$", path.name))
        return [path for path in names if path.is_dir()]
    return []


def game_in(folder: Path) -> AnyGame | None:
    """Return a folder's game, from its settings or else its boards, or None if it is no workspace."""
    with suppress(InputError):
        return read_settings(read_text(folder / SETTINGS, LARGEST_FILE)).game
    with suppress(OSError):
        boards = sorted(path for path in folder.iterdir() if is_board_name(path.name) and path.is_file())
        for path in boards[:_MOST_FILES_TRIED]:
            with suppress(InputError):
                return game_of(load(path))
    return None
