"""The ZIP pack: the JSON pack, pictures of each puzzle and answer, and checksums. It is never unpacked to disk."""

import hashlib
import io
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from itertools import product
from typing import BinaryIO

from studio.core.board import Board
from studio.core.errors import InputError, Refused
from studio.core.watch import Watch
from studio.files.text import MB, decode, prefix_errors
from studio.packs.formats import json_pack
from studio.packs.pack import LARGEST_TEXT, MOST_DAYS, Options, Output, Pack, PackPuzzle
from studio.packs.pictures import KINDS, picture_file
from studio.packs.proof import each_board

PACK, LOGO, SUMS = "pack.json", "logo.png", "SHA256SUMS"
LARGEST = 512 * MB  # packed or unpacked
MOST_FILES = 5 * MOST_DAYS
_CELL_PIXELS = 64
# What a desktop adds to a folder that is zipped again.
_LITTER = re.compile(r"(^|/)(\.|__MACOSX/|Thumbs\.db$|desktop\.ini$)|/$")
_UNREADABLE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)


def write(pack: Pack, options: Options, watch: Watch) -> Output:
    buffer, sums, unpacked = io.BytesIO(), [], 0
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in _contents(pack, options, watch):
            if (unpacked := unpacked + len(data)) > LARGEST - LARGEST_TEXT:
                raise Refused(f"The ZIP would pass the limit of {LARGEST // MB} MB. Export fewer puzzles at a time.")
            sums.append(f"{hashlib.sha256(data).hexdigest()}  {name}\n")
            _store(archive, name, data)
        _store(archive, SUMS, "".join(sums).encode())
    return Output(buffer.getvalue())


def _contents(pack: Pack, options: Options, watch: Watch) -> Iterator[tuple[str, bytes]]:
    yield PACK, json_pack.write(pack, options, watch).data
    if pack.logo:
        yield LOGO, pack.logo
    for files in each_board("Drawing", [puzzle.name for puzzle in pack.puzzles], _pictures, pack.puzzles, watch):
        yield from files


def _pictures(puzzle: PackPuzzle, watch: Watch) -> list[tuple[str, bytes]]:
    return [
        (name + kind, picture_file(board, kind, solved, _CELL_PIXELS))
        for (name, board, solved), kind in product(pictures_of(puzzle), KINDS)
    ]


def pictures_of(puzzle: PackPuzzle) -> Iterator[tuple[str, Board, bool]]:
    """Yield each picture of a puzzle: its name without an extension, its board, and whether it shows the answer."""
    stem = puzzle.date or f"{puzzle.number:04}"
    yield f"puzzles/{stem}", puzzle.board, False
    if puzzle.answer:
        yield f"answers/{stem}", puzzle.board.with_answer(puzzle.answer), True


def _store(archive: zipfile.ZipFile, name: str, data: bytes) -> None:
    """Add a file with a fixed time and system, so that the archive's bytes are always the same."""
    info = zipfile.ZipInfo(name, (1980, 1, 1, 0, 0, 0))
    info.create_system, info.external_attr = 3, 0o100644 << 16
    archive.writestr(info, data, zipfile.ZIP_STORED if name.endswith(".png") else zipfile.ZIP_DEFLATED)


def read(file: BinaryIO) -> Pack:
    try:
        _check_outside(file)
        with zipfile.ZipFile(file) as archive:
            members = _members(archive)
            with prefix_errors(PACK):
                pack = json_pack.read(io.BytesIO(_unpacked(archive, members[PACK])))
            logo = _unpacked(archive, members[LOGO]) if LOGO in members else None
            return pack._replace(logo=logo, damage=list(_damage(archive, members)))
    except InputError:
        raise
    except _UNREADABLE as error:
        raise InputError(f"this is not a ZIP archive that can be read ({error!s:.100})") from None


def _check_outside(file: BinaryIO) -> None:
    """Refuse an archive that is too large or lists too many files, before `ZipFile` loads that whole list."""
    if (size := file.seek(0, io.SEEK_END)) > LARGEST:
        raise InputError(f"the file is too large; the limit is {LARGEST // MB} MB")
    file.seek(max(0, size - (1 << 16) - 22))
    _, found, record = file.read().rpartition(b"PK\x05\x06")
    if found and len(record) >= 12:
        count, length = struct.unpack_from("<HI", record, 6)
        if count > MOST_FILES or length > 200 * MOST_FILES:
            raise InputError(f"the archive holds too many files; the limit is {MOST_FILES:,}")


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """Return the archive's files, named from the pack's own folder, which may have been zipped with it."""
    if sum(info.file_size for info in archive.infolist()) > LARGEST:
        raise InputError(f"the archive unpacks to too much; the limit is {LARGEST // MB} MB")
    files = [info for info in archive.infolist() if not _LITTER.search(info.filename)]
    packs = [info.filename for info in files if info.filename.rpartition("/")[2] == PACK]
    if len(packs) != 1:
        raise InputError(f"the archive must hold one {PACK}, and holds {len(packs) or 'none'}")
    members = {info.filename.removeprefix(packs[0].removesuffix(PACK)): info for info in files}
    if len(members) < len(files):
        raise InputError("the archive holds two files of the same name")
    for name, info in members.items():
        if info.file_size > LARGEST_TEXT:
            raise InputError(f"{name:.80} unpacks to too much; the limit is {LARGEST_TEXT // MB} MB a file")
        if info.flag_bits & 1:
            raise InputError(f"{name:.80} is locked with a password")
        # Python puts no bound on what the other methods unpack in one step.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(f"{name:.80} is compressed by an unusual method. Zip it again with Deflate")
    return members


def _unpacked(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    with archive.open(info) as member:
        return member.read(LARGEST_TEXT + 1)  # the size that it states may be false


def _damage(archive: zipfile.ZipFile, members: dict[str, zipfile.ZipInfo]) -> Iterator[str]:
    if SUMS not in members:
        yield f"{SUMS}, the list of checksums, is missing."
        return
    with prefix_errors(SUMS):
        lines = decode(_unpacked(archive, members[SUMS])).split("\n", MOST_FILES)
    sums = {line[64:].strip(" *"): line[:64].lower() for line in lines if line.strip()}
    for name in sorted((sums.keys() | members.keys()) - {SUMS}):
        if name not in members:
            yield f"{name:.80} has a checksum, but is missing."
        elif name not in sums:
            yield f"{name:.80} has no checksum."
        elif hashlib.sha256(_unpacked(archive, members[name])).hexdigest() != sums[name]:
            yield f"{name:.80} does not match its checksum."
