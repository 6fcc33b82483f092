"""The name that signs decisions and comments. It belongs to a person, so it is kept outside the workspace's folder.

Each account has a file for each workspace. People who share one account, as on one server, are told apart by browser.
"""

import getpass
import json
import os
import subprocess
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_config_path

from studio.core.board import digest
from studio.core.errors import InputError
from studio.files.parsing import check_format, parse_json
from studio.files.text import MB, read_text
from studio.files.writing import write_atomic
from studio.workspace.migrations.signing_name import own_name_in
from studio.workspace.storage.layout import top_workspace

FORMAT = 2
LONGEST_NAME = 80

_browser = ""  # the one that last used this kernel's screens


class _Names(NamedTuple):
    account: str | None  # for commands and notebooks, and for any browser until one has chosen a name
    browsers: dict[str, str]


def use_browser(browser: str) -> None:
    """Sign as the person at this browser from now on."""
    global _browser
    _browser = browser


def name(folder: Path) -> str:
    return chosen_name(folder) or suggested_name(folder)


def chosen_name(folder: Path) -> str | None:
    """Return this person's name, or None until they have given one, so that a screen knows to ask."""
    names = _stored(folder)
    return names.browsers.get(_browser) if _browser and names.browsers else names.account


@cache
def suggested_name(folder: Path) -> str:
    """Return git's name for this person, or else the name that they are logged in with."""
    with suppress(OSError, subprocess.SubprocessError):
        asked = subprocess.run(["git", "-C", folder, "config", "user.name"], capture_output=True, timeout=5)
        if found := asked.stdout.decode(errors="replace").strip():
            return found[:LONGEST_NAME]
    return _login() or "Someone"


def choose_name(folder: Path, typed: str) -> str:
    if not 1 <= len(tidied := " ".join(typed.split())) <= LONGEST_NAME:
        raise InputError(f"the name has {len(tidied):,} characters; the limit is 1 to {LONGEST_NAME}")
    account, browsers = _stored(folder)
    if not _browser:
        account, browsers = tidied, {browser: tidied if old == account else old for browser, old in browsers.items()}
    else:
        account, browsers = tidied if account == chosen_name(folder) else account, browsers | {_browser: tidied}
    write_atomic(_path(folder), json.dumps({"format": FORMAT, "name": account, "browsers": browsers}))
    return tidied


def _stored(folder: Path) -> _Names:
    with suppress(InputError, KeyError, TypeError, AttributeError):
        check_format(values := parse_json(read_text(_path(folder), MB)), FORMAT)
        return _Names(str(values["name"]), {browser: str(name) for browser, name in values["browsers"].items()})
    return _Names(own_name_in(top_workspace(folder)), {})


def _path(folder: Path) -> Path:
    """Return the file of names. A workspace inside another shares its file, so that the name is asked once."""
    key = digest(ascii((_login(), str(top_workspace(folder).resolve()))))
    return user_config_path("puzzle-studio", appauthor=False) / "names" / f"{key}.json"


def _login() -> str:
    """Return the user's login name. JupyterHub may run everyone under one account, so its own name comes first."""
    with suppress(OSError, KeyError, ImportError):
        return os.environ.get("JUPYTERHUB_USER") or getpass.getuser()
    return ""
