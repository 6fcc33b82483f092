"""The days of a JSON, CSV or ZIP pack."""

from io import BytesIO
from pathlib import Path

from studio.core.errors import InputError
from studio.core.words import listed
from studio.files.text import check_length, decode, naming, read_bytes
from studio.packs.formats import csv_pack, json_pack, zip_pack
from studio.packs.pack import LARGEST_TEXT, Pack

READABLE = (".json", ".csv", ".zip")


def read_pack(path: Path, data: bytes | None = None) -> Pack:
    """The pack at `path`, or in `data` if that is an upload of that name. Raises `InputError`."""
    with naming(path):
        if (extension := path.suffix.lower()) not in READABLE:
            raise InputError(f"a pack's format is told by its extension. Use {listed(READABLE, 'or')}")
        pack = _archive(path, data) if extension == ".zip" else _text(path, data)
        if not pack.days:
            raise InputError("the pack holds no days")
        if len(games := sorted({day.game.title for day in pack.days})) > 1:
            raise InputError(f"the pack holds {listed(games)} boards, but a pack is of one game")
    return pack._replace(days=sorted(pack.days, key=lambda day: day.date))


def _text(path: Path, data: bytes | None) -> Pack:
    data = read_bytes(path, LARGEST_TEXT) if data is None else data
    check_length(len(data), LARGEST_TEXT)
    return Pack((json_pack if path.suffix.lower() == ".json" else csv_pack).read(decode(data)))


def _archive(path: Path, data: bytes | None) -> Pack:
    if data is None and not path.is_file():
        data = read_bytes(path, LARGEST_TEXT)  # which says what is wrong with the path
    with path.open("rb") if data is None else BytesIO(data) as file:
        return zip_pack.read(file)
