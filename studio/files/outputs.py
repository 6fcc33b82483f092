"""Writes to a path that the user names, without destroying what is there.

The studio replaces only its own disposable files: reports, pictures and previews. It knows them by a list in the
user's cache folder, which holds a checksum for each path. If that list is lost, nothing is replaced.
"""

import hashlib
import os
import stat
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from studio.core.errors import InputError
from studio.files.system import exists, expand_home
from studio.files.writing import encoded, remove, write_atomic, writing_to


def write_output(path: Path, content: bytes | str) -> None:
    """Write a report, a picture or a preview. Raises `InputError` if that would destroy any other kind of file."""
    data = encoded(content)
    if held_by(path) == data:  # it may be a pack that went out, so it does not become disposable
        return
    refuse_to_destroy(path)
    write_atomic(path, data)
    with suppress(InputError):
        write_atomic(_checksum_file(path), _checksum(data))


def refuse_to_destroy(path: Path) -> None:
    """Raise `InputError` unless the path is free, or holds an unchanged file that `write_output` wrote."""
    if not (old := held_by(path)):
        return
    with suppress(OSError):
        if _checksum_file(path).read_bytes() == _checksum(old):
            return
    raise InputError(
        f"{path} is there already, and is not a report, picture or preview that the studio wrote here. "
        "Nothing was written. Choose another name, or move that file away"
    )


def protect(path: Path) -> None:
    """Stop treating the file at a path as disposable."""
    with suppress(OSError):
        remove(_checksum_file(path))


def held_by(path: Path) -> bytes | None:
    """Return the content of the file at a path, or None if there is no file."""
    with writing_to(path):
        is_file = exists(path := expand_home(path)) and stat.S_ISREG(path.stat().st_mode)
        return path.read_bytes() if is_file else None


def _checksum(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest().encode()


def _checksum_file(path: Path) -> Path:
    return checksums_folder() / _checksum(os.fsencode(os.path.realpath(expand_home(path)))).decode()[:32]


def checksums_folder() -> Path:
    return user_cache_path("puzzle-studio", appauthor=False) / "outputs-1"
