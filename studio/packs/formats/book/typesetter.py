"""Runs Typst on the book's templates. What a designer wrote reaches them as JSON strings, so it is never markup."""

import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, cast

import pypdf
import typst
from pypdf.generic import NameObject

from studio.packs.formats.book.fonts import Fonts

Data = Mapping[str, Any]  # what a template reads. Its lengths are in inches


class Pdf(NamedTuple):
    data: bytes
    pages: int


class Typesetter:
    """Works in a folder of its own, which is all that Typst can read."""

    def __init__(self, folder: Path, fonts: Fonts) -> None:
        self.fonts, self._folder = fonts, folder

    def add_file(self, name: str, content: bytes) -> None:
        (self._folder / name).write_bytes(content)

    def ask(self, template: str, data: Data) -> Any:
        """Lay a template out, and return the value that it labels `<report>`."""
        return json.loads(self._compiler(template, data).query("<report>", field="value", one=True))

    def pdf(self, book: Data) -> Pdf:
        data = cast(bytes, self._compiler("book.typ", book).compile(format="pdf"))
        original = pypdf.PdfReader(BytesIO(data))
        document = pypdf.PdfWriter(clone_from=original)
        document.pdf_header = original.pdf_header
        _use_black_ink(document)
        # Typst writes out this default, and older versions of Poppler report it as a syntax error.
        del cast(Any, document.root_object)["/MarkInfo"]["/Suspects"]
        document.write(buffer := BytesIO())
        return Pdf(buffer.getvalue(), len(document.pages))

    def pictures(self, book: Data, pixels_an_inch: float) -> list[bytes]:
        """Return each page as a PNG."""
        pages = self._compiler("book.typ", book).compile(format="png", ppi=pixels_an_inch)
        return pages if isinstance(pages, list) else [cast(bytes, pages)]

    def _compiler(self, template: str, data: Data) -> typst.Compiler:
        self.add_file("data.json", json.dumps({**data, "fonts": self.fonts.families}).encode())
        return typst.Compiler(str(self._folder / template), font_paths=self.fonts.library)


def _use_black_ink(document: pypdf.PdfWriter) -> None:
    """Make every gray a plain gray. Typst gives its grays a colour profile, which a press prints in all four inks."""
    for page in document.pages:
        spaces = cast(Any, page)["/Resources"].get("/ColorSpace", {})
        for name in list(spaces):
            kind, profile = spaces[name][:2]
            if kind == "/ICCBased" and profile["/N"] == 1:
                spaces[name] = NameObject("/DeviceGray")


@contextmanager
def typesetting(fonts: Fonts) -> Iterator[Typesetter]:
    with TemporaryDirectory(prefix="studio-book-") as folder:
        for template in Path(__file__).with_name("templates").glob("*.typ"):
            shutil.copyfile(template, Path(folder, template.name))
        yield Typesetter(Path(folder), fonts)
