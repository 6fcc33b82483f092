"""What every read and write needs of the system: the home folder, patience, and whether a file is there."""

import errno
import os
import time
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

# How Windows refuses a file that another program has open, and how a cloud drive says that it is still fetching one.
_PASSING = (
    errno.EACCES,
    errno.EPERM,
    errno.EBUSY,
    errno.EAGAIN,
    errno.EIO,
    errno.ETIMEDOUT,
    errno.EDEADLK,
    errno.EINVAL,
)
_PAUSES = (0.01, 0.04, 0.15, 0.3)  # seconds


def expand_home(path: str | PathLike[str]) -> Path:
    """Replace a leading `~` with the home folder. A shell leaves it alone in quotes, after `=`, and on Windows."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 - pathlib's raises for a name such as ~$board.toml


def retry_if_busy(call: Callable[[], T]) -> T:
    """Try again for half a second while the system's refusal is of a kind that passes."""
    for pause in _PAUSES:
        try:
            return call()
        except OSError as error:
            if error.errno not in _PASSING and not isinstance(error, PermissionError):
                raise
        time.sleep(pause)
    return call()


def exists(path: Path, *, link: bool = False) -> bool:
    """Return whether a file is there, and raise `OSError` if the system cannot tell. With `link`, a dead link counts.

    `Path.exists` answers no to any error from Python 3.14 on, so a drive that is away would seem to have no files.
    """
    try:
        retry_if_busy(path.lstat if link else path.stat)
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True
