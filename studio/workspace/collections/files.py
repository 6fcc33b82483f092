"""A collection's file, `series/collections/NAME.toml`. It may be typed, and keeps its comments when it is changed."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from contextlib import suppress
from copy import deepcopy
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, NamedTuple

from studio.core.errors import InputError, Refused
from studio.core.fields import table
from studio.core.words import did_you_mean, listed
from studio.files.parsing import check_format, key_as_typed, parse_toml
from studio.files.text import MB, check_length, prefix_errors, read_if_present, read_text
from studio.files.writing import encoded, free_stem, safe_name, write_atomic, writing_to
from studio.workspace.collections.collection import MOST_BOARDS, MOST_SECTIONS, Collection, Section
from studio.workspace.series.branding import LONGEST_LINE, LONGEST_TEXT, Branding, limited_text, read_branding
from studio.workspace.storage import journal
from studio.workspace.storage.layout import SERIES, is_board_name

FORMAT = 1
COLLECTIONS = f"{SERIES}/collections"


class CollectionFile(NamedTuple):
    name: str  # without ".toml"
    collection: Collection
    text: str

    @property
    def title(self) -> str:
        return self.collection.branding.title or self.name


def _paths(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted((folder / COLLECTIONS).glob("*")) if is_board_name(path.name)}


def names(folder: Path) -> list[str]:
    return list(_paths(folder))


def load(folder: Path, name: str) -> CollectionFile:
    """Read a collection. Raises `InputError`, which names the file and the place."""
    paths = _paths(folder)
    if not (path := paths.get(name) or paths.get(name.removesuffix(".toml"))):
        advice = did_you_mean(name, paths) if paths else "Make one on the Export screen."
        raise InputError(f'{folder / COLLECTIONS}: there is no collection called "{name:.60}". {advice}')
    with prefix_errors(path):
        return CollectionFile(path.stem, parse(text := read_text(path, MB)), text)


def holding(folder: Path, boards: Set[str]) -> list[str]:
    """Return the titles, in quotes, of the collections that list any of these board files."""
    titles = []
    for name in names(folder) if boards else ():
        with suppress(InputError):  # `studio check` reports a collection that cannot be read
            if not boards.isdisjoint((file := load(folder, name)).collection.boards):
                titles.append(f"“{file.title}”")
    return titles


def loss_to_collections(folder: Path, boards: Set[str]) -> str:
    """Return a sentence on the collections that hold these trashed or rejected boards, or "" if none does."""
    if not (titles := holding(folder, boards)):
        return ""
    kind, subject = "collections" if titles[1:] else "collection", "Some are" if len(boards) > 1 else "It is"
    return f"{subject} in the {kind} {listed(titles)}, which cannot be exported with a board missing or rejected."


def parse(text: str) -> Collection:
    check_format(typed := parse_toml(text), FORMAT)
    values = table(typed, "", ("format", *Branding._fields, "sections"))
    if not isinstance(tables := values.get("sections", []), list):
        raise InputError("sections: begin each with [[sections]], in double brackets")
    if len(tables) > MOST_SECTIONS:
        raise InputError(f"there are {len(tables):,} sections; the limit is {MOST_SECTIONS:,}")
    sections = tuple(_section(value, f"section {number}") for number, value in enumerate(tables, 1))
    collection = Collection(read_branding(values), sections or (Section(),))
    if (count := len(collection.boards)) > MOST_BOARDS:
        raise InputError(f"there are {count:,} boards; the limit is {MOST_BOARDS:,}")
    return collection


def _section(value: object, where: str) -> Section:
    values = table(value, where, Section._fields)
    with prefix_errors(where):
        if isinstance(boards := values.get("boards", []), str):
            boards = [name for name in re.split("[,\n]", boards) if name.strip()]
        if not isinstance(boards, list) or not all(isinstance(name, str) and name.strip() for name in boards):
            raise InputError('boards: expected a list of file names, such as ["heart.toml", "maze.toml"]')
        files = tuple(name if name.lower().endswith(".toml") else f"{name}.toml" for name in map(str.strip, boards))
        return Section(limited_text(values, "title", LONGEST_LINE), files, limited_text(values, "text", LONGEST_TEXT))


def create(folder: Path, collection: Collection) -> CollectionFile:
    """Write a new collection under a free name that is made from its title."""
    with journal.locked(folder):
        taken, stem = {name.lower() for name in names(folder)}, safe_name(collection.branding.title, "collection")
        name = free_stem(stem, taken.__contains__)
        return put(folder, name, None, _edited("", Collection(Branding()), collection))


def save(folder: Path, file: CollectionFile, collection: Collection) -> CollectionFile:
    return put(folder, file.name, file.text, _edited(file.text, file.collection, collection))


def put(folder: Path, name: str, before: str | None, text: str) -> CollectionFile:
    """Write a file that still holds `before`, or for None, does not exist. Nothing is written that would not read."""
    check_length(len(encoded(text)), MB)
    file = CollectionFile(name, parse(text), text)
    with journal.locked(folder):
        write_atomic(_unchanged(folder, name, before), text)
    return file


def delete(folder: Path, file: CollectionFile) -> None:
    """Delete a collection's file. Its boards stay."""
    with journal.locked(folder), writing_to(path := _unchanged(folder, file.name, file.text)):
        path.unlink()


def _unchanged(folder: Path, name: str, before: str | None) -> Path:
    with prefix_errors(path := _paths(folder).get(name, folder / COLLECTIONS / f"{name}.toml")):
        if read_if_present(path, MB) != before:
            raise Refused(f"{path.name} has changed on disk, so nothing was written. Look at it, and try again.")
    return path


def _edited(text: str, old: Collection, new: Collection) -> str:
    import tomlkit

    document = tomlkit.parse(text or f"format = {FORMAT}\n")
    _update(document, old.branding._asdict(), new.branding._asdict())
    tables: Any = document.get(key := key_as_typed(document, "sections")) or tomlkit.aot()
    before = old.sections if tables else ()
    if before != new.sections and Counter(new.sections) <= Counter(before):  # comments move with their sections
        kept = [tables[before.index(section)] for section in new.sections]
        tables.clear()
        tables.extend(map(deepcopy, kept))
        return document.as_string()
    for index, section in enumerate(new.sections):
        if index == len(tables):
            tables.append(tomlkit.table() if isinstance(tables, tomlkit.items.AoT) else tomlkit.inline_table())
        _update(tables[index], (before[index] if index < len(before) else Section())._asdict(), section._asdict())
    del tables[len(new.sections) :]
    if not before:
        document.pop(key, None)
        document[key] = tables
    return document.as_string()


def _update(typed: Any, old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    import tomlkit

    for name, value in new.items():
        key = key_as_typed(typed, name)
        if value == old[name]:
            continue
        if isinstance(value, tuple):
            if not (is_list := isinstance(typed.get(key), list)):
                typed[key] = tomlkit.array().multiline(True)
            _splice(typed[key], old[name] if is_list else (), value)
        elif value:
            typed[key] = value
        else:
            typed.pop(key, None)


def _splice(array: Any, old: Sequence[str], new: Sequence[str]) -> None:
    """Edit a list of names in place, touching only those that change, so that comments stay and git can merge."""
    if "\n" not in array.as_string():
        array.multiline(True)
    for step, start, end, first, last in reversed(SequenceMatcher(None, old, new, autojunk=False).get_opcodes()):
        if step != "equal":
            del array[start:end]
            for offset, name in enumerate(new[first:last]):
                array.insert(start + offset, name)
