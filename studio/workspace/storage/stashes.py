"""Small files in `.unsaved/` that outlive a kernel. A process holds a lock on each of its own until it ends."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

from filelock import BaseFileLock, FileLock, Timeout

from studio.core.errors import InputError
from studio.files.boards import LARGEST_FILE
from studio.files.parsing import check_format, parse_json
from studio.files.text import read_text
from studio.files.writing import write_atomic, writing_to
from studio.workspace.storage.layout import UNSAVED, private_folder

FORMAT = 1

_own: dict[Path, BaseFileLock] = {}


def write(folder: Path, name: str, values: Mapping[str, object]) -> None:
    with writing_to(folder / UNSAVED):
        if (path := private_folder(folder, UNSAVED) / name) not in _own:
            (lock := _lock(path)).acquire(blocking=False)
            _own[path] = lock
    write_atomic(path, json.dumps({"format": FORMAT, **values}))


def delete(folder: Path, name: str) -> None:
    with writing_to(path := folder / UNSAVED / name):
        path.unlink(missing_ok=True)
        if lock := _own.pop(path, None):
            lock.release()
        path.with_suffix(".lock").unlink(missing_ok=True)


def available(folder: Path, pattern: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield the name and values of each stash that no other running process holds, the latest first.

    A file that cannot be read is left where it is.
    """
    found = []
    for path in (folder / UNSAVED).glob(pattern):
        with suppress(InputError, OSError, AttributeError):
            if not _held_elsewhere(path):
                check_format(values := parse_json(read_text(path, 16 * LARGEST_FILE)), FORMAT)
                found.append((path.stat().st_mtime_ns, path.name, values))
    return ((name, values) for _, name, values in sorted(found, reverse=True))


def _lock(path: Path) -> BaseFileLock:
    return FileLock(path.with_suffix(".lock"), thread_local=False)


def _held_elsewhere(path: Path) -> bool:
    try:
        with _lock(path).acquire(blocking=False):
            return False
    except OSError as error:
        return isinstance(error, Timeout) and path not in _own


class FormStash:
    """Keeps what is typed into a form and not yet saved, as text or a tick by field."""

    def __init__(self, folder: Path, form: str) -> None:
        self._folder, self._form = folder, form
        self._name = f"{uuid4().hex}.{form}"
        self._kept: Mapping[str, str | bool] = {}

    def recover(self) -> dict[str, str | bool]:
        """Take over what was last left in this form, and return it."""
        for name, values in available(self._folder, f"*.{self._form}"):
            if isinstance(typed := values.get("typed"), dict):
                typed = {field: value for field, value in typed.items() if isinstance(value, str | bool)}
                with suppress(InputError):  # in a folder that cannot be written, it is only offered again
                    self.keep(typed)
                    delete(self._folder, name)
                return typed
        return {}

    def keep(self, typed: Mapping[str, str | bool]) -> None:
        """Store the fields if they have changed, or drop the file once there are none."""
        if typed != self._kept:
            if typed:
                write(self._folder, self._name, {"typed": typed})
            else:
                delete(self._folder, self._name)
            self._kept = dict(typed)
