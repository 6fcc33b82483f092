"""Changes to a folder that happen wholly or not at all, one writer at a time.

New contents are staged beside their files, a journal notes what the files hold, the renames are made and the journal
goes. Whoever next takes the lock undoes a change whose journal is still there. Undoing, rather than finishing, means
that running a killed swap again does not swap the boards back.

A release also writes a pack, outside the folder. Its rename comes last and decides the matter: while the staged pack is
still there the change is undone, and once that has gone the change stands. Recovery never writes outside the folder.
"""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from studio.core.errors import InputError, Refused
from studio.core.watch import Watch
from studio.files.parsing import check_format, parse_json
from studio.files.system import exists, retry_if_busy
from studio.files.text import MB, Unavailable, prefix_errors, read_text
from studio.files.writing import STAGED, encoded, remove, remove_leftovers, rename, stage, target_of, writing_to
from studio.workspace.entry import revision_of
from studio.workspace.storage.layout import (
    ACTIVITY,
    CACHE,
    COLLECTED,
    EXPORTED,
    EXPORTED_PACKS,
    JOURNAL,
    PUBLISHED,
    RELEASED_PACKS,
    SERIES,
    VERSIONS,
    is_board_name,
    private_folder,
)

if TYPE_CHECKING:
    from filelock import BaseFileLock

FORMAT = 1
_seconds_to_wait = ContextVar("seconds_to_wait", default=60.0)
_LARGEST = 256 * MB


class Damaged(InputError):
    """A journal that cannot be followed. The folder can be read, but not changed."""


class Busy(Refused):
    """Another program holds the folder's lock."""


class _Step(NamedTuple):
    """The change to one file. None stands for a file that does not exist."""

    name: str
    before: str | None  # the file's bytes, each as one character
    after: str | None  # the revision of what replaces them


@cache
def _lock(folder: Path, process: int) -> "BaseFileLock":
    """Return a folder's lock for one process, since a forked process cannot use its parent's.

    The system frees it when the process dies. Threads take turns too, and each may take it again.
    """
    from filelock import FileLock

    return FileLock(folder / CACHE / "lock")


@contextmanager
def waiting_at_most(seconds: float) -> Iterator[None]:
    """Make this thread raise `Busy`, within the block, if it cannot have a folder's lock in that time."""
    token = _seconds_to_wait.set(seconds)
    try:
        yield
    finally:
        _seconds_to_wait.reset(token)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    from filelock import Timeout

    lock = _lock(folder.resolve(), os.getpid())
    with ExitStack() as stack:
        with writing_to(folder):
            private_folder(folder, CACHE)
            try:
                stack.enter_context(lock.acquire(_seconds_to_wait.get()))
            except Timeout:
                raise Busy(f"Another program is changing {folder}, so nothing was changed. Try again.") from None
            if lock.lock_counter == 1:
                _recover(folder)
        yield


def wait_until_free(folder: Path, watch: Watch) -> None:
    """Return once nobody holds the lock, or raise `Cancelled`."""
    while True:
        watch.check()
        with suppress(Busy), waiting_at_most(0.2), locked(folder):
            return


def interrupted(folder: Path) -> bool:
    """Return whether a change is under way or was killed. Taking the lock settles either."""
    try:
        return exists(folder / JOURNAL)
    except OSError as error:
        raise InputError(f"{folder}: the workspace cannot be read: {error.strerror}") from None


def settle(folder: Path) -> str | None:
    """Wait for a change that is under way, or undo one that was killed. If that cannot be done, say why."""
    try:
        if interrupted(folder):
            with locked(folder):
                pass
    except Damaged as damage:
        return str(damage)
    return None


def commit(
    folder: Path,
    contents: Mapping[str, str | None],
    seen: Mapping[str, str | None],
    outside: tuple[Path, bytes] | None = None,
) -> None:
    """Write or, for None, delete files named from `folder`, and perhaps one `outside` it. The caller holds the lock.

    A text editor does not, so the files in `seen` must still have those revisions, or for None, not exist.
    """
    renames: dict[Path, tuple[Path, Path]] = {}  # by the path as it was given: the staged file and its target
    wanted = {folder / name: content for name, content in contents.items()} | dict([outside] if outside else ())
    try:
        for path, content in wanted.items():
            with writing_to(path):
                if content is not None:
                    # Waiting for the disk protects what a file held. Many new drafts at once have nothing to lose.
                    flush = len(wanted) < 10 or path.parent != folder or exists(path) or bool(outside)
                    renames[path] = stage(target := target_of(path), content, flush=flush), target
        with writing_to(folder):
            steps = [_step(folder, name, content, seen) for name, content in contents.items()]
            if len(wanted) > 1:
                notes = {"format": FORMAT, "steps": steps, "last": str(renames[outside[0]][0]) if outside else None}
                rename(stage(folder / JOURNAL, json.dumps(notes)), folder / JOURNAL)
        for path in wanted:
            with writing_to(path):
                if path in renames:
                    rename(*renames[path])
                else:
                    remove(path)
        # After a pack's rename the change stands, even if the journal has to wait for the next writer.
        with writing_to(folder), suppress(OSError) if outside else nullcontext():
            remove(folder / JOURNAL)
    except BaseException:
        with suppress(OSError, InputError):  # the next writer then undoes the change
            _recover(folder)
            for staged, _ in renames.values():  # only now, since recovery looks for the staged pack
                remove(staged)
        raise
    if outside:
        remove_leftovers(renames[outside[0]][1])


def _step(folder: Path, name: str, content: str | None, seen: Mapping[str, str | None]) -> _Step:
    before = _held(folder / name)
    if name in seen and _revision(before) != seen[name]:
        raise Refused(f"{name} changed on disk just now, so nothing was written. Try again.")
    after = None if content is None else encoded(content)
    return _Step(name, None if before is None else before.decode("latin-1"), _revision(after))


def _held(path: Path) -> bytes | None:
    return retry_if_busy(path.read_bytes) if exists(path) else None


def _revision(data: bytes | None) -> str | None:
    return None if data is None else revision_of(data)


def _recover(folder: Path) -> None:
    if interrupted(folder):
        steps, last = _notes(folder)
        # A step that differs was not reached, or someone has edited the file since, and that stands.
        made = [step for step in steps if _revision(_held(folder / step.name)) == step.after]
        untouched = (step for step in steps if step.before is None and not exists(folder / step.name))
        if not last or exists(Path(last), link=True) or any(step.after for step in untouched):
            for step in made:
                _undo(folder / step.name, step)
        remove(folder / JOURNAL)
    # An export into this folder stages its file here too, without the lock, and must be left alone.
    written = SERIES, PUBLISHED, RELEASED_PACKS, EXPORTED, EXPORTED_PACKS, COLLECTED, ACTIVITY, VERSIONS
    inner = (f"{name}/.*{STAGED}" for name in written)
    for pattern in (f".*.toml.*{STAGED}", f".{JOURNAL}.*{STAGED}", *inner):
        for leftover in folder.glob(pattern):
            remove(leftover)


def _undo(path: Path, step: _Step) -> None:
    if step.before is None:
        remove(path)
    else:
        rename(stage(target := target_of(path), step.before.encode("latin-1", errors="replace")), target)


def _notes(folder: Path) -> tuple[list[_Step], str | None]:
    """Read the journal's steps, and the path of the staged file outside the folder if there was one."""
    with prefix_errors(folder / JOURNAL):
        values = {}
        try:
            values = parse_json(read_text(folder / JOURNAL, _LARGEST))
        except Unavailable:
            raise
        except InputError:
            pass
        with suppress(AttributeError, KeyError, TypeError):
            check_format(values, FORMAT)
            steps, last = [_Step(*step) for step in values["steps"]], values.get("last")
            if all(_is_ours(folder, step.name) and isinstance(step.before, str | None) for step in steps):
                return steps, str(last) if last else None
        raise Damaged(
            "this note of an unfinished change is damaged, so the change cannot be undone and no other can be made. "
            "Delete the file, then run `studio check` to see whether the calendar is whole"
        )


def _is_ours(folder: Path, name: str) -> bool:
    """Return whether a name is of a workspace's own file. A journal can arrive through git, so it is not trusted."""
    path = folder / name
    ours = is_board_name(path.name) or any(path.is_relative_to(folder / inner) for inner in (SERIES, VERSIONS))
    if path.is_symlink() and not (path.is_file() and is_board_name(path.resolve().name)):
        return False
    return ours and ".." not in Path(name).parts and path.parent.resolve().is_relative_to(folder.resolve())
