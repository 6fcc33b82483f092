"""What a designer has said that a table's columns and words stand for, and how the workspace remembers it."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from studio.core.board import digest
from studio.core.errors import InputError
from studio.core.fields import word
from studio.files.parsing import check_format, parse_json
from studio.files.text import MB, read_text
from studio.results.reading import cells
from studio.results.reading.roles import ALL_MEANINGS, IGNORE, ROLES, family, words_of
from studio.workspace.migrations.plays import upgraded_answers
from studio.workspace.storage.layout import PLAYS

FORMAT = 2

_SYNONYMS = {"time": "seconds", "median": "median_seconds", "median_time": "median_seconds"}


class Answers(NamedTuple):
    columns: Mapping[str, str] = {}  # a role for some headings
    values: Mapping[str, str] = {}  # a meaning for some words

    def then(self, later: "Answers") -> "Answers":
        """Add later answers, and spell each word plainly. A role that they give to a column is no other's."""
        taken = set(map(family, later.columns.values())) - {IGNORE, "segment"}
        kept = {heading: IGNORE if family(role) in taken else role for heading, role in self.columns.items()}
        values = {cells.word(text): meaning for text, meaning in (*self.values.items(), *later.values.items())}
        return Answers({**kept, **later.columns}, values)

    @property
    def options(self) -> list[str]:
        """The command's options that give these answers."""
        given = [("--column", *pair) for pair in self.columns.items()] + [("--value", *p) for p in self.values.items()]
        return [part for option, name, meaning in given for part in (option, f"{meaning}={name}")]


def read_answers(columns: Iterable[str], values: Iterable[str] = ()) -> Answers:
    """Read options such as `seconds=Time taken` and `won=level_end`."""

    def pairs(options: Iterable[str], flag: str, form: str, known: Mapping[str, str]) -> Iterable[tuple[str, str]]:
        for option in options:
            meaning, _, name = option.partition("=")
            if not name.strip():
                raise InputError(f'{flag}: "{option:.40}" is not {form}')
            meaning = words_of(meaning).replace(" ", "_")
            yield name.strip(), word(_SYNONYMS.get(meaning, meaning), flag, known)

    meanings = pairs(values, "--value", "MEANING=WORD, as in won=level_end", ALL_MEANINGS)
    roles = pairs(columns, "--column", "ROLE=HEADING, as in seconds=Time", ROLES)
    return Answers(dict(roles), dict(meanings))


def layout_of(headings: Iterable[str]) -> str:
    return digest(repr(sorted(map(words_of, headings))))


def answers_file(folder: Path, layout: str) -> Path:
    """Return the file for one set of headings. Each has its own, so two designers' answers seldom meet in git."""
    return folder / PLAYS / "columns" / f"{layout}.json"


def answers_text(headings: Sequence[str], answers: Answers) -> str:
    values = {"format": FORMAT, "headings": sorted(map(words_of, headings)), **answers._asdict()}
    return json.dumps(values, indent=1) + "\n"


def recall(folder: Path, headings: Sequence[str]) -> Answers:
    """Return the answers for tables with these headings, with some of them, or with more that were not asked about."""
    here, found = {words_of(heading): heading for heading in headings}, []
    for path in sorted((folder / PLAYS / "columns").glob("[!.]*.json")):
        with suppress(InputError, KeyError, TypeError, ValueError):  # the designer is asked again
            check_format(values := upgraded_answers(parse_json(read_text(path, MB))), FORMAT)
            there, roles = set(values["headings"]), dict(values["columns"])
            if there <= here.keys() or set(map(words_of, roles)) <= here.keys() <= there:
                columns = {here[words_of(heading)]: role for heading, role in roles.items() if role in ROLES}
                words = dict(values["values"]).items()
                meanings = {text: meaning for text, meaning in words if meaning in ALL_MEANINGS}
                found.append(((there == here.keys(), len(there & here.keys())), Answers(columns, meanings)))
    recalled = Answers()
    for _, answers in sorted(found, key=lambda each: each[0]):
        recalled = recalled.then(answers)
    return recalled
