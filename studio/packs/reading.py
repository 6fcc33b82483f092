"""A pack from its file."""

import os
from io import BytesIO
from pathlib import Path

from studio.core.errors import InputError
from studio.core.words import listed
from studio.files.text import prefix_errors, read_bytes
from studio.packs.formats import READABLE, format_of
from studio.packs.pack import LARGEST_TEXT, Pack


def read_pack(path: Path, data: bytes | None = None) -> Pack:
    """Read the pack at `path`, or in `data` if that is an upload of that name. Raises `InputError`."""
    with prefix_errors(path):
        kind = format_of(path, READABLE)
        if data is None and not (path.is_file() and os.access(path, os.R_OK)):
            data = read_bytes(path, LARGEST_TEXT)  # which says what is wrong with the path
        with path.open("rb") if data is None else BytesIO(data) as file:
            pack: Pack = kind.code.read(file)
        if not pack.puzzles:
            raise InputError(f"the pack holds no {'puzzles' if pack.sections else 'days'}")
        if len(games := sorted({puzzle.game.title for puzzle in pack.puzzles})) > 1:
            raise InputError(f"the pack holds {listed(games)} boards, but a pack is of one game")
    return pack
