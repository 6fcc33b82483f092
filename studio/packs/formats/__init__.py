"""The one table of pack formats. A new format is a module here and a row of `FORMATS`."""

from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Literal, NamedTuple

from studio.core.errors import InputError
from studio.core.watch import Watch
from studio.core.words import listed
from studio.packs.pack import Options, Output, Pack, PackPuzzle
from studio.workspace.series.templates import Template


class Format(NamedTuple):
    name: str
    use: str
    module: str  # it has `write(pack, options, watch)`, and if `readable`, `read(file)`
    preview: Literal["json", "table", "pages", "pictures", "web", "text"]  # how the Export screen shows it
    options: tuple[str, ...] = ()  # the fields of `Options` that only some formats heed
    readable: bool = False
    collections: bool = True  # whether it can hold puzzles that have no dates
    hints: bool = False  # whether it carries hints unasked
    public: bool = False  # whether players get the file itself, so that it may hold only the days that are open
    template: tuple[Template, str] | None = None  # for a game's own layout: the template, and the file's extension

    @property
    def code(self) -> ModuleType:
        """The format's module. It is imported when first needed, since some take a second."""
        return import_module(f"{__name__}.{self.module}")

    def suited(self, options: Options) -> Options:
        """Return the options with `hints` set only if a pack of this format will carry them."""
        return replace(options, hints=options.answers and (self.hints or (options.hints and "hints" in self.options)))

    def shown(self, pack: Pack, options: Options) -> Pack:
        """Return the pack without the answers or hints that this export must keep back."""
        if self.suited(options).hints:
            return pack
        lessen = PackPuzzle.without_hints if options.answers else PackPuzzle.without_answer
        return pack._replace(puzzles=[*map(lessen, pack.puzzles)])

    def write(self, pack: Pack, options: Options, watch: Watch) -> Output:
        return self.code.write(self.shown(pack, options), options, watch, *self.template or ())


FORMATS = {
    ".json": Format("JSON", "For a game to read.", "json_pack", "json", ("hints",), readable=True),
    ".csv": Format(
        "CSV", "For a spreadsheet, with a row a day.", "csv_pack", "table", readable=True, collections=False
    ),
    ".pdf": Format("PDF", "A book or booklet to print.", "book.writing", "pages", ("hints", "paper", "cover")),
    ".zip": Format("ZIP", "The JSON, and pictures of every board.", "zip_pack", "pictures", ("hints",), readable=True),
    ".html": Format(
        "Web page",
        "One file that plays in any browser.",
        "page.writing",
        "web",
        ("playtest", "supporter"),
        hints=True,
        public=True,
    ),
}
READABLE = tuple(extension for extension, kind in FORMATS.items() if kind.readable)


def format_of(path: Path, among: Sequence[str] = tuple(FORMATS)) -> Format:
    if path.suffix.lower() not in among:
        raise InputError(f"a pack's format is chosen by its extension. Use {listed(among, 'or')}")
    return FORMATS[path.suffix.lower()]


def template_format(template: Template, extension: str) -> Format:
    """Return the format that a workspace's template makes of a file with this extension."""
    use = f"Your game's own layout, from {template.path.name}."
    return Format(template.name, use, "template_pack", "text", ("hints",), template=(template, extension.lower()))
