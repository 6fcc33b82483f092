"""Reads the signing name of format 1, which lay in the workspace's folder and so was shared by all who used it."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from studio.core.errors import InputError
from studio.files.parsing import check_format, parse_json
from studio.files.text import MB, read_text


def own_name_in(folder: Path) -> str | None:
    """Return the name that is stored in a folder, if it was this account that stored it."""
    path = folder / ".personal" / "designer.json"
    with suppress(InputError, OSError, KeyError, TypeError, AttributeError):
        if _is_own(path):
            check_format(values := parse_json(read_text(path, MB)), 1)
            return str(values["name"])
    return None


def _is_own(path: Path) -> bool:
    if sys.platform == "win32":  # where Python does not tell a file's owner
        return path.resolve().is_relative_to(Path.home())
    return path.stat().st_uid == os.getuid()
