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
    """Editors and file systems leave hidden companions, such as `._board.toml` and `~$board.toml`."""
    return name.lower().endswith(".toml") and not name.startswith((".", "~$"))


def top_workspace(folder: Path) -> Path:
    """The workspace that holds this one, or else itself."""
    return folder.parent if (folder.parent / SETTINGS).is_file() else folder


def private_folder(folder: Path, name: str) -> Path:
    """A folder of one computer's own, which tells git to ignore it. Raises `OSError`."""
    private = folder / name
    with suppress(OSError):
        if (private / ".gitignore").stat().st_size:
            return private
    private.mkdir(exist_ok=True)
    (private / ".gitignore").write_bytes(b"*\n")
    return private
