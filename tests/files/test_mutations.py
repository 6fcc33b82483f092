"""Whatever is done to a file, its reader gives a value or an `InputError`."""

import random
from pathlib import Path

import pytest

import studio
from studio.core.errors import InputError
from studio.files.boards import parse
from studio.files.dates import read_dates
from studio.files.pasting import pasted
from studio.files.tables import read_numbers, read_table
from studio.files.text import decode
from studio.files.toml_text import toml_text
from studio.workspace.series.settings import read_settings
from studio.workspace.storage.record import read_record
from studio.workspace.storage.record import record_file as day_file

FROZEN = Path(__file__).parents[1] / "fixtures" / "workspace-1"
BITS = [*"\"'\\[]{}=,.#*/\t\n\0-;", "'''", '"""', "9" * 30, "true", "nan", "[[a]]", "[1]", "{}", "é", "٣", "²", "null"]
VALUES = ["[]", "{}", "[[]]", "[1]", "[{}]", "true", "-1", "1e999", '""', '"²"', "07:00:00", "0001-01-01", "{ a = 1 }"]
CLUES = """game = "reflection"
stock = '/'
grid = ['...', '...', '...']
[clues]
top = ["green 1", "green 3", "green 3"]
right = ["green 5", "green 3", "green 3"]
bottom = ["green 5", "green 3", "green 3"]
left = ["green 1", "green 3", "green 3"]
"""


def mutated(text, rng):
    for _ in range(rng.randint(1, 2)):
        at, lines = rng.randrange(len(text) + 1), text.split("\n")
        line = rng.randrange(len(lines))
        key, sign, _ = lines[line].partition(" = ")
        text = rng.choice(
            [
                text[:at] + rng.choice(BITS) + text[at + rng.randint(0, 3) :],
                text[:at] + text[at + rng.randint(1, 9) :],
                text[:at] + text[at : at + 9].upper() + text[at + 9 :],
                "\n".join([*lines[:line], *[lines[line]] * rng.choice([0, 2]), *lines[line + 1 :]]),
                "\n".join([*lines[:line], key + sign + rng.choice(VALUES), *lines[line + 1 :]]),
            ]
        )
    return text


def board_file(text):
    file = parse(text)
    assert studio.loads(studio.dumps(file.board)) == file.board
    filing = file.filing._replace(reason="changed")
    assert parse(file.changed(file.board, filing))[:2] == (file.board, filing)


def settings_file(text):
    settings = read_settings(text)
    assert read_settings(toml_text(settings.write())) == settings


def record_file(text):
    record = read_record(text)
    assert [day for each in record for day in read_record(day_file(each)[1])] == record


def csv_file(text):
    rows = read_table(text, ["date", "seconds"], most_rows=9)
    assert len(read_dates(r.at("date") for r in rows)) == len(read_numbers(r.at("seconds") for r in rows)) == len(rows)


def paste(text):
    board = pasted(text, studio.load(FROZEN / "typed.toml"))
    assert studio.loads(studio.dumps(board)) == board


@pytest.mark.parametrize(
    ("read", "sample"),
    [
        (board_file, FROZEN / "typed.toml"),
        (board_file, CLUES),
        (settings_file, FROZEN / "series" / "settings.toml"),
        (record_file, FROZEN / "series" / "published.json"),
        (csv_file, 'Plays\ndate;seconds\n15/01/2027;"12,5"\n4 Jan 2027;1.300\n20270105;7\n'),
        (paste, "\t\t\t\n\t*\t\t\\\n/\t\t*\t/\n\t\t#\t\n"),
    ],
    ids=["beamzag", "reflection", "settings", "record", "csv", "paste"],
)
def test_a_mutated_file_is_read_faithfully_or_refused(read, sample):
    text = sample.read_text(encoding="utf-8") if isinstance(sample, Path) else sample
    read(text)
    rng, refused, rounds = random.Random(5), 0, 500
    for _ in range(rounds):
        try:
            read(decode(mutated(text, rng).encode(rng.choice(["utf-8", "utf-16"]))))
        except InputError:
            refused += 1
    assert 0 < refused < rounds
