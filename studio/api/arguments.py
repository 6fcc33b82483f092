"""Arguments as people give them in a cell."""

from collections.abc import Collection, Iterable
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from studio.core.errors import InputError
from studio.core.words import did_you_mean

if TYPE_CHECKING:
    from studio.workspace import Workspace

File = str | PathLike[str]


def path(value: object, name: str) -> Path:
    if not isinstance(value, str | PathLike):
        raise InputError(f"{name} is {value!r:.40}; it must be a path")
    return Path(value)


def workspace(boards: File | None) -> "Workspace":
    from studio.workspace import Workspace
    from studio.workspace.discovery import default_folder

    return Workspace(default_folder() if boards is None else boards)


def switch(value: Any, name: str) -> bool:
    """Read an argument that must be True or False. Text is refused, since "no" would count as true."""
    if value not in (True, False, None):
        raise InputError(f"{name} is {value!r:.40}; it must be True or False")
    return bool(value)


def duration(value: object, name: str = "seconds") -> float:
    if not isinstance(value, Real) or not float(value) >= 0:
        raise InputError(f"{name} is {value!r:.40}; it must be at least 0")
    return float(value)


def check_names(names: Iterable[str], options: Collection[str], what: str = "an option") -> None:
    for name in names:
        if name not in options:
            raise InputError(f'"{name!s:.40}" is not {what}. {did_you_mean(str(name), options)}'.strip())
