"""Reads a workspace's templates, `series/templates/NAME.j2`, which lay a pack out as a game's server wants."""

from pathlib import Path
from typing import NamedTuple

from studio.core.errors import InputError
from studio.core.words import did_you_mean
from studio.files.text import MB, prefix_errors, read_text, refuse_conflicts
from studio.workspace.storage.layout import TEMPLATES


class Template(NamedTuple):
    name: str  # without ".j2"
    path: Path
    text: str


def template_paths(folder: Path) -> dict[str, Path]:
    """Return the file of each template, by name."""
    paths = sorted((folder / TEMPLATES).glob("*"))
    return {path.stem: path for path in paths if path.suffix.lower() == ".j2" and not path.name.startswith((".", "~$"))}


def load_template(folder: Path, name: str) -> Template:
    """Read a template. Raises `InputError` if there is none of that name, or it cannot be read."""
    paths = template_paths(folder)
    if not (path := paths.get(name) or paths.get(name.removesuffix(".j2"))):
        advice = did_you_mean(name, paths) if paths else f"Put it there as {name:.60}.j2."
        raise InputError(f'{folder / TEMPLATES}: there is no template called "{name:.60}". {advice}')
    with prefix_errors(path):
        # A link can arrive through git, and would copy any file of this computer into a pack.
        if not path.resolve().is_relative_to((folder / TEMPLATES).resolve()):
            raise InputError("this is a link to a file in another folder. Copy the file here instead")
        refuse_conflicts(text := read_text(path, MB))
    return Template(path.stem, path, text)
