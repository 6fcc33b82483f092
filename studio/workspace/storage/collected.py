"""Which boards have gone out in a collection, and which of them may be daily puzzles too.

Each note is a file named after its content and never changed, so git has nothing to merge.
"""

import json
from typing import NamedTuple

from studio.core.board import digest
from studio.core.errors import InputError
from studio.core.fields import table
from studio.files.filing import text_value
from studio.files.parsing import check_format, parse_json
from studio.workspace.storage.layout import COLLECTED

FORMAT = 1


class CollectionNote(NamedTuple):
    collection: str  # the name of its file
    boards: tuple[str, ...] = ()  # the fingerprints of the boards that went out in it
    allowed: tuple[str, ...] = ()  # the fingerprints of those that a designer has allowed on a coming day
    identity: str = ""  # under which its page keeps players' progress


def read_collection_note(text: str) -> CollectionNote:
    check_format(typed := parse_json(text), FORMAT)
    values = table(typed, "", ("format", *CollectionNote._fields), ("collection", "boards", "allowed"))
    name, identity = text_value(values, "collection"), text_value(values, "identity")
    boards, allowed = values["boards"], values["allowed"]
    if not (isinstance(boards, list) and isinstance(allowed, list)):
        raise InputError("boards and allowed: expected a list for each")
    return CollectionNote(name, tuple(map(str, boards)), tuple(map(str, allowed)), identity)


def collection_note_file(note: CollectionNote) -> tuple[str, str]:
    """Return the name and the text of a note's file."""
    text = json.dumps({"format": FORMAT, **note._asdict()}) + "\n"
    return f"{COLLECTED}/{digest(text)}.json", text
