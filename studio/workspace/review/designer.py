"""Who is at this computer. It is only a name to sign decisions and comments with, and needs no account."""

import getpass
import json
import subprocess
from contextlib import suppress
from functools import cache
from pathlib import Path

from studio.core.errors import InputError
from studio.files.parsing import check_format, parse_json
from studio.files.text import MB, read_text
from studio.files.writing import write_atomic, writing_to
from studio.workspace.storage.layout import PERSONAL, private_folder, top_workspace

FORMAT = 1
LONGEST_NAME = 80
_FILE = "designer.json"  # in the top workspace, so that the name is asked once


def name(folder: Path) -> str:
    return chosen_name(folder) or suggested_name(folder)


def chosen_name(folder: Path) -> str | None:
    """None until the designer has given one, so a screen knows to ask."""
    with suppress(InputError, KeyError, TypeError, AttributeError):
        check_format(values := parse_json(read_text(top_workspace(folder) / PERSONAL / _FILE, MB)), FORMAT)
        return str(values["name"])
    return None


@cache
def suggested_name(folder: Path) -> str:
    """Git's, or else the one that is logged in."""
    with suppress(OSError, subprocess.SubprocessError):
        asked = subprocess.run(["git", "-C", folder, "config", "user.name"], capture_output=True, timeout=5)
        if found := asked.stdout.decode(errors="replace").strip():
            return found[:LONGEST_NAME]
    with suppress(OSError, KeyError, ImportError):
        return getpass.getuser()
    return "Someone"


def choose_name(folder: Path, typed: str) -> str:
    if not 1 <= len(tidied := " ".join(typed.split())) <= LONGEST_NAME:
        raise InputError(f"the name has {len(tidied):,} characters; the limit is 1 to {LONGEST_NAME}")
    with writing_to(home := top_workspace(folder)):
        path = private_folder(home, PERSONAL) / _FILE
    write_atomic(path, json.dumps({"format": FORMAT, "name": tidied}))
    return tidied
