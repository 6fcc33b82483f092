"""Writes that leave either the old file or the new one, and names that are safe on any system."""

import errno
import os
import re
import shutil
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from glob import escape
from itertools import chain, count
from pathlib import Path

from studio.core.errors import InputError
from studio.files.system import exists, expand_home, retry_if_busy

STAGED = ".studio-tmp"
_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk is full",
    errno.EFBIG: "the disk has no room for a file this large",
    errno.EROFS: "the folder is read-only",
    errno.EACCES: "the folder or file is read-only, or another program holds it",
    errno.EPERM: "the folder or file is read-only",
    errno.EISDIR: "it is a folder",
    errno.ENOTDIR: "a part of its path is a file, not a folder",
    errno.EEXIST: "a part of its path is a file, not a folder",
}
_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")  # Windows allows no file of these names


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turn the system's refusal to write into an `InputError` that names the file and the cause."""
    try:
        yield
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0, error.strerror or error)
        raise InputError(f"{path} cannot be written: {cause}. Nothing was lost") from None


def encoded(content: bytes | str) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content


def stage(path: Path, content: bytes | str, *, flush: bool = True) -> Path:
    """Write a hidden file beside `path`, ready to be renamed over it. Text goes out as UTF-8."""
    if exists(path) and not os.access(path, os.W_OK):  # a rename would override the protection
        raise PermissionError(errno.EPERM, "read-only")
    staged = path.with_name(f"{_staged_prefix(path)}{os.urandom(4).hex()}{STAGED}")
    try:
        with staged.open("xb") as file:
            file.write(encoded(content))
            if flush:
                file.flush()
                os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(path, staged)
    except BaseException:
        with suppress(OSError):
            staged.unlink()
        raise
    return staged


def _staged_prefix(path: Path) -> str:
    """Return how a staged file's name begins. It is cut short, since the name may be as long as the system allows."""
    return f".{path.stem:.40}{path.suffix.lower():.10}."


def target_of(path: Path) -> Path:
    """Return the file that a write to `path` means, and make its folder. A link is followed, not replaced."""
    target = Path(os.path.realpath(expand_home(path)))
    if exists(target) and not target.is_file():
        raise InputError(f"{path} cannot be written: it is a folder or a device, not a file")
    target.parent.mkdir(parents=True, exist_ok=True)
    return target


def rename(source: Path, target: Path) -> None:
    retry_if_busy(lambda: source.replace(target))


def remove(path: Path) -> None:
    retry_if_busy(lambda: path.unlink(missing_ok=True))


def write_atomic(path: Path, content: bytes | str) -> None:
    """Replace or create a file in one step, making its folder if need be."""
    with writing_to(path):
        staged = stage(target := target_of(path), content)
        try:
            rename(staged, target)
        finally:
            remove(staged)
    remove_leftovers(target)


def remove_leftovers(path: Path) -> None:
    """Remove what a killed write of this file left behind. A young one may belong to a live process."""
    with suppress(OSError):
        for staged in path.parent.glob(f"{escape(_staged_prefix(path))}*{STAGED}"):
            if time.time() - staged.stat().st_mtime > 60:
                staged.unlink()


def free_stem(stem: str, is_taken: Callable[[str], bool]) -> str:
    """Return the first of `stem`, `stem-2`, `stem-3` and so on that is not taken."""
    return next(each for each in chain([stem], (f"{stem}-{copy}" for copy in count(2))) if not is_taken(each))


def safe_name(text: str, fallback: str = "board") -> str:
    """Return a short lower-case file name, without extension, of the letters and digits of `text` in any script."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text[:200]).lower())
    name = "-".join(words)[:40].strip("-")
    return f"{name}-{fallback}" if _DEVICES.fullmatch(name) else name or fallback
