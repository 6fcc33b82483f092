"""Changes to a folder that happen wholly or not at all, one writer at a time.

New contents are staged beside their files, a journal lists the renames, the renames are made and the journal goes.
Whoever next takes the lock finishes a journal that a killed process left, and clears what was staged without one.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from studio.core.errors import InputError, Refused
from studio.files.parsing import check_format, parse_json
from studio.files.text import MB, naming, read_bytes, read_text
from studio.files.writing import STAGED, stage, writing_to
from studio.workspace.entry import revision_of
from studio.workspace.layout import CACHE, JOURNAL, SERIES, private_folder

if TYPE_CHECKING:
    from filelock import BaseFileLock

FORMAT = 1
SECONDS_TO_WAIT = 60
_LARGEST = 64 * MB

Step = tuple[str, str | None, str | None]  # a file, the staged file to put there or None to delete it, its revision


@cache
def _lock(folder: Path) -> "BaseFileLock":
    """The system frees it when its process dies. Threads take turns too, and each may take it again."""
    from filelock import FileLock

    return FileLock(folder / CACHE / "lock")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    from filelock import Timeout

    lock = _lock(folder.resolve())
    with ExitStack() as stack:
        with writing_to(folder):
            private_folder(folder, CACHE)
            try:
                stack.enter_context(lock.acquire(SECONDS_TO_WAIT))
            except Timeout:
                raise Refused(f"Another program has been changing {folder} for a minute. Try again.") from None
            if lock.lock_counter == 1:
                _recover(folder)
        yield


def commit(folder: Path, contents: Mapping[str, str | None]) -> None:
    """Write or, for None, delete files named from `folder`. The caller holds the lock."""
    steps: list[Step] = []
    try:
        for name, content in contents.items():
            with writing_to(path := folder / name):
                before = _revision(path)
                path.parent.mkdir(exist_ok=True)
                # Waiting for the disk protects what a file held. Many new files at once have nothing to lose.
                flush = before is not None or len(contents) < 10
                steps.append((name, None if content is None else stage(path, content, flush=flush).name, before))
        with writing_to(folder):
            if len(steps) > 1:
                stage(folder / JOURNAL, json.dumps({"format": FORMAT, "steps": steps})).replace(folder / JOURNAL)
            for step in steps:
                _take(folder, step)
            (folder / JOURNAL).unlink(missing_ok=True)
    except BaseException:
        with suppress(OSError):
            _recover(folder)
        raise


def _take(folder: Path, step: Step) -> None:
    name, staged, _ = step
    if staged is None:
        (folder / name).unlink(missing_ok=True)
    else:
        (folder / name).with_name(staged).replace(folder / name)


def _recover(folder: Path) -> None:
    if (folder / JOURNAL).exists():
        for step in _pending(folder):
            name, staged, before = step
            waiting = staged is None or (folder / name).with_name(staged).exists()
            if waiting and _revision(folder / name) == before:  # else someone has edited it since, and that stands
                _take(folder, step)
        (folder / JOURNAL).unlink()
    for place in (folder, folder / SERIES):
        for leftover in place.glob(f".*{STAGED}"):
            # An export into this folder stages its file here too, without the lock.
            if place != folder or ".toml." in leftover.name or leftover.name.startswith(f".{JOURNAL}"):
                leftover.unlink(missing_ok=True)


def _pending(folder: Path) -> list[Step]:
    with naming(folder / JOURNAL):
        values = parse_json(read_text(folder / JOURNAL, _LARGEST))
        try:
            check_format(values, FORMAT)
            steps = [(name, staged, before) for name, staged, before in values["steps"]]
            if all(_sound(folder, name, staged) for name, staged, _ in steps):
                return steps
        except InputError:
            raise
        except (AttributeError, KeyError, TypeError, ValueError):
            pass
        raise InputError("this record of an unfinished change is damaged. Delete it, then run `studio check`")


def _sound(folder: Path, name: str, staged: str | None) -> bool:
    """A journal can arrive through git, so it may touch nothing outside the workspace."""
    inside = (folder / name).parent.resolve().is_relative_to(folder.resolve())
    return inside and (staged is None or (staged == Path(staged).name and staged.endswith(STAGED)))


def _revision(path: Path) -> str | None:
    try:
        return revision_of(read_bytes(path, _LARGEST))
    except InputError:
        return None
