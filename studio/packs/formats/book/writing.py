"""Gathers a book's parts for the templates, and gives the PDF or pictures of its pages."""

from collections.abc import Iterator
from io import BytesIO

from PIL import Image

from studio.core.hints import wording_of
from studio.core.watch import Watch
from studio.packs.formats.book import titles
from studio.packs.formats.book.boards import answer_pages, puzzle_pages
from studio.packs.formats.book.fonts import STAND_IN, Fonts, fonts_for
from studio.packs.formats.book.hints import hint_chapters, printed_hints
from studio.packs.formats.book.layout import COLUMN_GAP, THICK, Layout, layout_for
from studio.packs.formats.book.rules import rules
from studio.packs.formats.book.typesetter import Data, Typesetter, typesetting
from studio.packs.pack import GRADES, PAPERS, Options, Output, Pack

_PREVIEW_WIDTH = 800  # pixels


def write(pack: Pack, options: Options, watch: Watch) -> Output:
    fonts, logo = fonts_for(text for _, text in _texts(pack)), titles.logo(pack, options)
    with typesetting(fonts) as typesetter:
        pdf = typesetter.pdf(_book(pack, options, logo, typesetter, watch))
        if pack.sections and pdf.pages > THICK:
            pdf = typesetter.pdf(_book(pack, options, logo, typesetter, watch, thick=True))
    return Output(pdf.data, [*_missing_letters(pack, fonts), *(logo.warnings if logo else ())])


def page_pictures(pack: Pack, options: Options, watch: Watch) -> list[bytes]:
    """Return the pages that are not blank, as PNG pictures for a preview."""
    with typesetting(fonts_for(text for _, text in _texts(pack))) as typesetter:
        book = _book(pack, options, titles.logo(pack, options), typesetter, watch)
        pages = typesetter.pictures(book, _PREVIEW_WIDTH / PAPERS[options.paper].inches[0])
    return [page for page in pages if Image.open(BytesIO(page)).convert("L").getextrema() != (255, 255)]


def _book(
    pack: Pack, options: Options, logo: titles.Logo | None, typesetter: Typesetter, watch: Watch, thick: bool = False
) -> Data:
    """Return all that `book.typ` reads."""
    if logo:
        typesetter.add_file("logo.png", logo.png)
    layout = layout_for(options.paper, bool(pack.sections), thick)
    book = {**_front(pack, options, logo, typesetter.fonts), **_pages(pack, options, layout, typesetter, watch)}
    watch.check()
    watch.report("Setting the pages", 0.7)
    return book


def _front(pack: Pack, options: Options, logo: titles.Logo | None, fonts: Fonts) -> Data:
    summary, bound = titles.summary(pack), bool(pack.sections)
    return {
        "bound": bound,
        "file_title": pack.title if bound else f"{pack.title}: {summary}",
        "title": fonts.printable(pack.title),
        "subtitle": fonts.printable(pack.branding.subtitle),
        "summary": summary,
        "credits": fonts.printable(pack.branding.credits).splitlines(),
        "address": fonts.printable(pack.address),
        "accent": pack.branding.accent,
        "grades": len(GRADES),
        "logo_width": logo.width if logo else None,
        "cover": titles.cover(pack) if bound and options.cover else None,
    }


def _pages(pack: Pack, options: Options, layout: Layout, typesetter: Typesetter, watch: Watch) -> Data:
    """Return the parts of a book that depend on its margins."""
    watch.report("Drawing the puzzles", 0)
    pages = puzzle_pages(pack, layout, typesetter, watch)
    if any(puzzle.hints for puzzle in pack.puzzles):
        watch.report("Drawing the hints", 0.2)
    hints = list(hint_chapters(pack, layout, typesetter.fonts, watch))
    if options.answers:
        watch.report("Drawing the answers", 0.5)
    sections = zip(titles.section_titles(pack, typesetter.fonts), pages, strict=True)
    return {
        "layout": {**layout._asdict(), "paper": layout.paper._asdict(), "gap": COLUMN_GAP, "wide": layout.wide},
        "rules": rules(pack, options, layout),
        "sections": [{**section, "pages": its_pages} for section, its_pages in sections],
        "hints": hints,
        "answers": answer_pages(pack, layout, typesetter, watch) if options.answers else [],
    }


def _texts(pack: Pack) -> Iterator[tuple[str, str]]:
    """Yield all that a designer may have written, each with where it stands."""
    yield "The title page", " ".join((pack.title, pack.branding.subtitle, pack.branding.credits, pack.address))
    for number, section in enumerate(pack.sections, 1):
        yield f"Section {number}", f"{section.title} {section.text}"
    for puzzle in pack.puzzles:
        yield puzzle.name, " ".join((puzzle.board.labels.title, puzzle.author, *map(wording_of, printed_hints(puzzle))))


def _missing_letters(pack: Pack, fonts: Fonts) -> Iterator[str]:
    for where, text in _texts(pack) if fonts.missing else ():
        if lacking := [letter for letter in dict.fromkeys(text) if letter in fonts.missing]:
            letters = " ".join(f"{letter} (U+{ord(letter):04X})" for letter in lacking[:6])
            more = " …" if lacking[6:] else ""
            yield f"{where}: no installed font has {letters}{more}, so the PDF shows {STAND_IN} instead."
