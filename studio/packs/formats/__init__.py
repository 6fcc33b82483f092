"""The one table of pack formats. A new format is a module here and a row of `FORMATS`."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Literal, NamedTuple

from studio.core.errors import InputError
from studio.core.watch import Watch
from studio.core.words import listed
from studio.packs.pack import Day, Options, Output


class Format(NamedTuple):
    name: str
    use: str
    module: str  # it has `write(days, options, watch)`, and if `readable`, `read(file)`
    preview: Literal["json", "table", "pages", "pictures", "web"]  # how the Export screen shows it
    options: tuple[str, ...] = ()  # the fields of `Options` that only some formats heed
    readable: bool = False
    hints: bool = False  # whether it needs each board's reasoning

    @property
    def code(self) -> ModuleType:
        """Imported when first needed, since some take a second."""
        return import_module(f"{__name__}.{self.module}")

    def write(self, days: Sequence[Day], options: Options, watch: Watch) -> Output:
        """Without answers, the module is never given them."""
        return self.code.write(days if options.answers else [day.without_answer() for day in days], options, watch)


FORMATS = {
    ".json": Format("JSON", "for the game", "json_pack", "json", readable=True),
    ".csv": Format("CSV", "for a spreadsheet", "csv_pack", "table", readable=True),
    ".pdf": Format("PDF", "a book to print", "booklet", "pages", ("paper",)),
    ".zip": Format("ZIP", "JSON and pictures", "zip_pack", "pictures", readable=True),
    ".html": Format("Web page", "to play", "page.writing", "web", ("playtest", "supporter"), hints=True),
}
READABLE = tuple(extension for extension, kind in FORMATS.items() if kind.readable)


def format_of(path: Path, among: Sequence[str] = tuple(FORMATS)) -> Format:
    if path.suffix.lower() not in among:
        raise InputError(f"a pack's format is chosen by its extension. Use {listed(among, 'or')}")
    return FORMATS[path.suffix.lower()]
