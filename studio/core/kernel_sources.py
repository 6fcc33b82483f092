"""What a compiled kernel is made from, and where it is kept. Neither needs numba."""

import hashlib
import os
import re
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(r"^\s*(?:from (studio[\w.]*) import (\([^)]*\)|.*)|import (studio[\w.]*))", re.MULTILINE)


def folder() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("puzzle-studio", appauthor=False)) / "kernels"


@cache
def _source(path: Path) -> tuple[str, list[Path]]:
    """Return a module's text, and the files of the studio's modules that it imports."""
    text = path.read_text(encoding="utf-8")
    modules = []
    for package, names, module in _IMPORT.findall(text):
        modules += [package or module, *(f"{package}.{name}" for name in re.findall(r"\w+", names))]
    stems = [_ROOT.joinpath(*module.split(".")) for module in modules]
    return text, [file for stem in stems for file in (stem.with_suffix(".py"), stem / "__init__.py") if file.is_file()]


@cache
def sources_hash(path: Path) -> str:
    """Return a hash of a module and of all that it imports from the studio, directly or not."""
    files = [path]
    for file in files:
        files += [imported for imported in dict.fromkeys(_source(file)[1]) if imported not in files]
    return hashlib.sha256("\0".join(_source(file)[0] for file in files).encode()).hexdigest()
