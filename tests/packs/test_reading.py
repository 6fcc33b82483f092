"""Packs as people save them, damage them and overfill them."""

import csv
import io
import json
import random
import tracemalloc
import unicodedata
import zipfile
from pathlib import Path

import pytest

import studio
from studio.core.errors import InputError
from studio.packs.formats import READABLE, zip_pack
from studio.packs.reading import read_pack
from studio.packs.verifying import verify
from tests.packs.series import FROZEN, GAMES, frozen_days

ANSWERS = {
    "beamzag": ((3, 1, "\\"), (3, 2, "/")),
    "reflection": ((1, 4, "\\"), (4, 1, "|"), (4, 3, "/"), (5, 2, "\\"), (5, 5, "/")),
}


def text_of(name):
    return (FROZEN / name).read_text(encoding="utf-8-sig")


def read(name, data):
    return read_pack(Path(name), data if isinstance(data, bytes) else data.encode(errors="replace"))


def resaved(game, change=lambda rows: rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(change(list(csv.reader(io.StringIO(text_of(f"{game}.csv"))))))
    return text.getvalue()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def members_of(game):
    with zipfile.ZipFile(FROZEN / f"{game}.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("extension", READABLE)
def test_every_frozen_pack_still_opens_and_is_sound(game, extension):
    pack = read_pack(FROZEN / f"{game}{extension}")
    assert pack.puzzles == frozen_days(game) and pack.puzzles[-1].answer == ANSWERS[game]
    assert verify(pack, 60, studio.Watch()) == []


@pytest.mark.parametrize("game", GAMES)
def test_a_csv_that_a_spreadsheet_saved_again_reads_the_same(game):
    def european(rows):
        header, *days = rows
        at = header.index("difficulty")
        for row in days:
            row[0], row[at] = ".".join(reversed(row[0].split("-"))), row[at].replace(".", ",")
        shouted = [name.upper().replace("_", " ") for name in header]
        return [["Our January pack"], [], [*shouted, "My remarks"], *([*row, "fine"] for row in days[::-1]), [""] * 5]

    for data in (
        resaved(game, european, delimiter=";").encode("cp1252"),
        unicodedata.normalize("NFD", resaved(game, delimiter="\t")).encode("utf-16"),
        resaved(game, lambda rows: [row[::-1] for row in rows], quoting=csv.QUOTE_ALL),
    ):
        assert read("a.CSV", data).puzzles == frozen_days(game)


@pytest.mark.parametrize("game", GAMES)
def test_json_as_people_type_it_and_a_zip_made_again_read_the_same(game):
    pack = json.loads(text_of(f"{game}.json"))
    days = [{key.title(): value for key, value in day.items()} for day in pack["days"]]
    days = [day | {"Number": str(day["Number"]), "our_id": 7} for day in days]
    assert read("a.json", json.dumps({"Days": days}, indent=2).encode("utf-16")).puzzles == frozen_days(game)
    members = {f"pack/{name}": data for name, data in members_of(game).items()}
    again = read("a.zip", zipped(members | {"__MACOSX/pack/._pack.json": "", "pack/.DS_Store": "", "pack/": ""}))
    assert (again.puzzles, again.damage) == (frozen_days(game), [])


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("beamzag.json", '"format": 1', '"format": 2, "novel": 1', "format 2 is newer"),
        ("beamzag.json", '"answer"', '"answr"', 'day 1: unknown key "answr". Did you mean "answer"'),
        ("beamzag.json", '"mirrors": 6', '"mirrors": 21', r"day 1 \(2027-01-10\): board: mirrors.*1 to 20"),
        ("beamzag.json", '"number": 7', '"number": 7.5', "whole number"),
        ("beamzag.json", '"days": [', '"days": [\n<<<<<<< HEAD\n', "line 2: a git conflict marker"),
        ("beamzag.json", '"days": [', '"days": ' + "[" * 50_000, "nested too deeply"),
        ("beamzag.json", '"days": [', '"days": [' + "1," * 5_000, "the limit is 5,000"),
        pytest.param("beamzag.json", '"days": [', '"days": [' + "[]," * 2_100_000, "too many brackets", id="brackets"),
        ("beamzag.json", '"days": [', '"days": [], "old": [', "no days"),
        ("beamzag.csv", ",1\n", ",2\n", "line 2: format 2 is newer"),
        ("beamzag.csv", "4.4,1\n", "4.4,1\nTotal,15,,,,,,,,,,,,32.6,2\n", 'line 4, date: "Total" is not a date'),
        ("beamzag.csv", "2027-01-1", "01/02/202", "ambiguous"),
        ("beamzag.csv", "r3c4 /", "3 4 /", 'line 2: answer: "3 4 /"'),
        ("beamzag.csv", "###.##..", "###.##.", "line 2 .*row 4"),
        ("beamzag.csv", "grid", "gird", "lacks grid"),
        ("reflection.csv", "green", "blue", "line 2 .*is not a clue"),
    ],
    ids=lambda value: value[:24],
)
def test_a_fault_is_named_with_its_file_and_place(name, old, new, words):
    assert old in text_of(name)
    with pytest.raises(InputError, match=f"^{name}: .*{words}"):
        read(name, text_of(name).replace(old, new))


def test_a_pack_is_of_one_game():
    days = [day for game in GAMES for day in json.loads(text_of(f"{game}.json"))["days"]]
    with pytest.raises(InputError, match="Beamzag and Reflection"):
        read("a.json", json.dumps({"days": days}))


def claiming(data, size):
    """An archive whose list of files states another unpacked size for its first."""
    at = data.index(b"PK\x01\x02") + 24
    return data[:at] + size.to_bytes(4, "little") + data[at + 4 :]


def test_huge_files_and_bombs_are_refused_in_little_memory(tmp_path):
    zeros = zipped({"pack.json": bytes(60 << 20)})
    cases = [
        ("a.zip", zeros, "16 MB"),
        ("a.zip", claiming(zeros, 4_000_000_000), "512 MB"),
        ("a.zip", claiming(zeros, 100), "not a ZIP archive that can be read"),
        ("a.zip", zipped({"pack.json": "{}"}, zipfile.ZIP_BZIP2), "unusual method"),
        ("a.zip", zipped(dict.fromkeys(map(str, range(zip_pack.MOST_FILES + 1)), ""), zipfile.ZIP_STORED), "25,000"),
        ("a.zip", zipped({"other.json": "{}"}), "one pack.json"),
        *((f"a{kind}", None, "16 MB" if kind != ".zip" else "not a ZIP") for kind in READABLE),
    ]
    tracemalloc.start()
    for name, data, words in cases:
        with (tmp_path / name).open("wb") as file:
            file.write(data) if data else file.truncate(80 << 20)
        with pytest.raises(InputError, match=words):
            read_pack(tmp_path / name)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50 << 20


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda members: members.pop("SHA256SUMS"), "checksums, is missing"),
        (lambda members: members.pop("answers/2027-01-10.png"), "answers/2027-01-10.png has a checksum, but is"),
        (lambda members: members.update({"../extra": ""} | {"extra": ""}), "extra has no checksum"),
        (lambda members: members.update({"puzzles/2027-01-11.svg": ""}), "puzzles/2027-01-11.svg does not match"),
    ],
)
def test_a_zip_is_held_to_its_checksums(run, change, words):
    change(members := members_of("beamzag"))
    Path("a.zip").write_bytes(zipped(members))
    status, out, _ = run("verify a.zip")
    assert status == 1 and words in out
    assert run("import a.zip")[0] == 1 and not list(Path().rglob("*-*.toml"))


SPLINTERS = [*"[]{},:;\"'\\\n\t -0.e/*#W_", "null", "true", "1e999", "99999", "[]", "{}", '""', "\ud83d", "²", "\0"]


def mutated(data, chance):
    for _ in range(chance.randint(1, 3)):
        start, source = chance.randrange(len(data)), chance.randrange(len(data))
        splinter = chance.choice(SPLINTERS).encode(errors="surrogatepass")
        new = chance.choice([b"", splinter, splinter, data[source : source + 12], chance.randbytes(1)])
        data = data[:start] + new + data[start + chance.choice([0, 1, len(new), 9]) :]
    return data


def swapped(value, chance):
    """JSON with one value, at any depth, replaced by one of another kind."""
    if not isinstance(value, dict | list) or not value or chance.random() < 0.15:
        return chance.choice([None, True, -1, 99, 1.5, "", "x", "\ud83d", [], [[]], [1, 2, 3], {}, {"a": 1}])
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = swapped(value[key], chance)
    return value


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("extension", READABLE)
def test_a_mutated_pack_is_judged_or_explained(game, extension):
    chance, name, outcomes = random.Random(game + extension), f"{game}{extension}", set()
    clean = (FROZEN / name).read_bytes()
    if extension == ".zip":  # without the pictures, so that changes fall on its structure
        clean = zipped({name: data for name, data in members_of(game).items() if "/" not in name})
    for attempt in range(300):
        by_value = extension == ".json" and attempt % 2
        try:
            pack = read(name, json.dumps(swapped(json.loads(clean), chance)) if by_value else mutated(clean, chance))
        except InputError as error:
            assert str(error).startswith(f"{name}: ") and len(str(error)) < 500
            outcomes.add("explained")
        else:
            if (
                not verify(pack._replace(puzzles=pack.puzzles[-1:], damage=()), 5, studio.Watch())
                and pack.puzzles[-1].answer
            ):
                assert studio.solve(pack.puzzles[-1].board).answers == (pack.puzzles[-1].answer,)
            outcomes.add("judged")
    assert outcomes == {"explained", "judged"}
