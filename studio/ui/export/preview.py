"""The start of a pack, made by the same code as the pack itself."""

import csv
import io
import json
import re
from dataclasses import replace

from markupsafe import Markup

from studio.core.errors import Refused
from studio.core.watch import Watch
from studio.drawing.svg import png_address
from studio.packs.formats import Format
from studio.packs.formats.zip_pack import PACK, SUMS, pictures_of
from studio.packs.pack import Options, Pack
from studio.packs.pictures import picture_of
from studio.ui.export.plan import Assemble
from studio.ui.kit.html import h
from studio.ui.kit.pictures import image

_LONGEST_TEXT = 100_000  # characters
_INNERMOST_LIST = re.compile(r"\[\s+([^\[\]{}]*?)\s+\]")


def preview(assemble: Assemble, kind: Format, options: Options, watch: Watch) -> Markup:
    pack, blocks = assemble(kind.suited(options), watch)
    if not pack.puzzles:
        raise Refused(str(blocks[0]))
    show = {"json": _json, "table": _table, "pages": _pages, "pictures": _pictures, "web": _web, "text": _text}[
        kind.preview
    ]
    return show(kind, kind.shown(pack, options), options, watch)


def _json(kind: Format, pack: Pack, options: Options, watch: Watch) -> Markup:
    text = json.dumps(json.loads(kind.write(pack, options, watch).data), indent=2, ensure_ascii=False)
    text = _INNERMOST_LIST.sub(lambda found: "[" + re.sub(r"\n *", " ", found[1]) + "]", text)
    return h("pre.export-text", text, tabindex=0, aria_label="The start of the pack")


def _text(kind: Format, pack: Pack, options: Options, watch: Watch) -> Markup:
    text = kind.write(pack, options, watch).data.decode()[:_LONGEST_TEXT]
    return h("pre.export-text", text, tabindex=0, aria_label="The start of the pack")


def _table(kind: Format, pack: Pack, options: Options, watch: Watch) -> Markup:
    header, *rows = csv.reader(io.StringIO(kind.write(pack, options, watch).data.decode("utf-8-sig")))
    head, body = h("tr", [h("th", cell) for cell in header]), [h("tr", [h("td", cell) for cell in row]) for row in rows]
    return h("div.export-text", h("table.table", h("thead", head), h("tbody", body)), tabindex=0)


def _pages(kind: Format, pack: Pack, options: Options, watch: Watch) -> Markup:
    pages = kind.code.page_pictures(pack, options, watch)
    sources = (png_address(page) for page in pages)
    return h("div.export-pages", [h("img", src=source, alt="A page of the PDF") for source in sources], tabindex=0)


def _pictures(kind: Format, pack: Pack, options: Options, watch: Watch) -> Markup:
    figures = [
        h("figure", image(picture_of(board, solved), "thumbnail"), h("figcaption.note", name))
        for puzzle in pack.puzzles
        for name, board, solved in pictures_of(puzzle)
    ]
    note = h("p.note", f"{PACK}, its checksums in {SUMS}, and each of these pictures as SVG and PNG.")
    return h("div.stack.scroll", note, h("div.gallery", figures), tabindex=0)


def _web(kind: Format, pack: Pack, options: Options, watch: Watch) -> Markup:
    """Preview the page as a playtest, since today need not be one of its days."""
    page = kind.write(pack, replace(options, playtest=True), watch).data.decode()
    return h("iframe.export-page", srcdoc=page, sandbox="allow-scripts", title="The playable page, as a playtest")
