"""Changes to a folder that happen wholly or not at all, one writer at a time.

New contents are staged beside their files, a journal notes what the files hold, the renames are made and the journal
goes. Whoever next takes the lock undoes a change whose journal is still there. Undoing, rather than finishing, means
that running a killed swap again does not swap the boards back.
"""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from studio.core.errors import InputError, Refused
from studio.files.parsing import check_format, parse_json
from studio.files.text import MB, naming, read_text
from studio.files.writing import STAGED, encoded, stage, writing_to
from studio.workspace.entry import revision_of
from studio.workspace.storage.layout import CACHE, JOURNAL, SERIES, is_board_name, private_folder

if TYPE_CHECKING:
    from filelock import BaseFileLock

FORMAT = 1
_SECONDS_TO_WAIT = 60
_LARGEST = 256 * MB


class _Step(NamedTuple):
    """None stands for a file that does not exist."""

    name: str
    before: str | None  # the file's bytes, each as one character
    after: str | None  # the revision of what replaces them


@cache
def _lock(folder: Path, process: int) -> "BaseFileLock":
    """The system frees it when its process dies. Threads take turns too, and each may take it again.

    A forked process cannot use its parent's, hence the second key.
    """
    from filelock import FileLock

    return FileLock(folder / CACHE / "lock")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    from filelock import Timeout

    lock = _lock(folder.resolve(), os.getpid())
    with ExitStack() as stack:
        with writing_to(folder):
            private_folder(folder, CACHE)
            try:
                stack.enter_context(lock.acquire(_SECONDS_TO_WAIT))
            except Timeout:
                raise Refused(f"Another program has been changing {folder} for a minute. Try again.") from None
            if lock.lock_counter == 1:
                _recover(folder)
        yield


def interrupted(folder: Path) -> bool:
    """Whether a change is under way or was killed. Taking the lock settles either."""
    return (folder / JOURNAL).exists()


def commit(folder: Path, contents: Mapping[str, str | None], seen: Mapping[str, str | None]) -> None:
    """Write or, for None, delete files named from `folder`. The caller holds the lock.

    A text editor does not, so the files in `seen` must still have those revisions, or for None, not exist.
    """
    staged = {}
    try:
        for name, content in contents.items():
            with writing_to(path := folder / name):
                if content is not None:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    # Waiting for the disk protects what a file held. Many new files at once have nothing to lose.
                    staged[name] = stage(path, content, flush=len(contents) < 10 or path.exists())
        with writing_to(folder):
            steps = [_step(folder, name, content, seen) for name, content in contents.items()]
            if len(steps) > 1:
                stage(folder / JOURNAL, json.dumps({"format": FORMAT, "steps": steps})).replace(folder / JOURNAL)
            for name in contents:
                if name in staged:
                    staged[name].replace(folder / name)
                else:
                    (folder / name).unlink(missing_ok=True)
            (folder / JOURNAL).unlink(missing_ok=True)
    except BaseException:
        with suppress(OSError):
            _recover(folder)
        raise


def _step(folder: Path, name: str, content: str | None, seen: Mapping[str, str | None]) -> _Step:
    before = _held(folder / name)
    if name in seen and _revision(before) != seen[name]:
        raise Refused(f"{name} changed on disk just now, so nothing was written. Try again.")
    after = None if content is None else encoded(content)
    return _Step(name, None if before is None else before.decode("latin-1"), _revision(after))


def _held(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _revision(data: bytes | None) -> str | None:
    return None if data is None else revision_of(data)


def _recover(folder: Path) -> None:
    if interrupted(folder):
        for step in _steps(folder):
            _undo(folder / step.name, step)
        (folder / JOURNAL).unlink()
    # An export into this folder stages its file here too, without the lock, and must be left alone.
    for pattern in (f".*.toml.*{STAGED}", f".{JOURNAL}.*{STAGED}", f"{SERIES}/.*{STAGED}"):
        for leftover in folder.glob(pattern):
            leftover.unlink(missing_ok=True)


def _undo(path: Path, step: _Step) -> None:
    if _revision(_held(path)) != step.after:
        return  # the step was not reached, or someone has edited the file since, and that stands
    if step.before is None:
        path.unlink(missing_ok=True)
    else:
        stage(path, step.before.encode("latin-1", errors="replace")).replace(path)


def _steps(folder: Path) -> list[_Step]:
    with naming(folder / JOURNAL):
        values = parse_json(read_text(folder / JOURNAL, _LARGEST))
        with suppress(AttributeError, KeyError, TypeError):
            check_format(values, FORMAT)
            steps = [_Step(*step) for step in values["steps"]]
            if all(_is_ours(folder, step.name) and isinstance(step.before, str | None) for step in steps):
                return steps
        raise InputError("this record of an unfinished change is damaged. Delete it, then run `studio check`")


def _is_ours(folder: Path, name: str) -> bool:
    """A journal can arrive through git, so it may touch only the kinds of file that a workspace holds."""
    path = folder / name
    ours = is_board_name(path.name) or path.is_relative_to(folder / SERIES)
    return ours and ".." not in Path(name).parts and path.parent.resolve().is_relative_to(folder.resolve())
