"""Where a workspace keeps what. Its own `*.toml` files are the boards, and nothing else is."""

from contextlib import suppress
from pathlib import Path

SERIES = "series"
SETTINGS = f"{SERIES}/settings.toml"
PLAN = f"{SERIES}/plan.toml"
PUBLISHED = f"{SERIES}/published"
RELEASED_PACKS = f"{PUBLISHED}/packs"
EXPORTED = f"{SERIES}/exported"
EXPORTED_PACKS = f"{EXPORTED}/packs"
COLLECTED = f"{EXPORTED}/collections"
ACTIVITY = f"{SERIES}/activity"
PLAYS = f"{SERIES}/plays"
TEMPLATES = f"{SERIES}/templates"
REPLACED = ".replaced"  # daily pages that a later one took the place of
JOURNAL = ".journal.json"
CACHE, TRASH, UNSAVED, VERSIONS = ".cache", ".trash", ".unsaved", ".versions"


def is_board_name(name: str) -> bool:
    """Return whether a file's name is a board's, and not a hidden companion such as `._a.toml` or `~$a.toml`."""
    return name.lower().endswith(".toml") and not name.startswith((".", "~$"))


def top_workspace(folder: Path) -> Path:
    """Return the workspace that holds this one, or else this one."""
    return folder.parent if (folder.parent / SETTINGS).is_file() else folder


def private_folder(folder: Path, name: str) -> Path:
    """Make a folder that git ignores, and return it. Raises `OSError`."""
    private = folder / name
    with suppress(OSError):
        if (private / ".gitignore").stat().st_size:
            return private
    private.mkdir(exist_ok=True)
    (private / ".gitignore").write_bytes(b"*\n")
    return private
