"""Takes an import back."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from studio.core.errors import InputError
from studio.core.words import did_you_mean, listed
from studio.results.imports import Import
from studio.results.reading.answers import answers_file
from studio.results.store import apply, edits_for, read_plays, without_imports
from studio.workspace.workspace import Workspace


def find_import(workspace: Workspace, name: str) -> Import:
    """Return the import that has this id, or that came from a file of this name."""
    imports = read_plays(workspace).imports
    found = list({each.source: each for each in imports if name == each.id or Path(name).name == each.name}.values())
    if not found:
        advice = (
            did_you_mean(name, [each.name or each.id for each in imports[:10]]) if imports else "Nothing is imported."
        )
        raise InputError(f'no import is called "{name:.60}". {advice}')
    if len(found) > 1:
        choices = listed((f"{each.id} ({each.contents})" for each in found[:10]), "or")
        raise InputError(f'several imports are called "{name:.60}". Name one by its id, the latest first: {choices}')
    return found[0]


def take_back(workspace: Workspace, source: str, restoring: Sequence[Import] = ()) -> None:
    """Remove what one file added, and put back the imports that it had replaced, if they are given.

    What another file holds too stays, and what this one overruled counts again. The answers for its headings are
    forgotten with the last import that has those headings, since the answers may be what was wrong.
    """
    files = read_plays(workspace).files
    gone = [each for each in files if each.source == source]
    after = [*without_imports(files, gone), *(replace(each, path=None) for each in restoring)]
    unused = {each.layout for each in gone if each.layout} - {each.layout for each in after}
    apply({**edits_for(workspace, files, after), **{answers_file(workspace.folder, layout): None for layout in unused}})
