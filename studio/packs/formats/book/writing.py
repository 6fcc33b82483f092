"""The order of the pages, and the file."""

from collections.abc import Iterator
from io import BytesIO

import matplotlib
from matplotlib.backends.backend_pdf import PdfPages

from studio.core.watch import Watch
from studio.packs.formats.book import titles
from studio.packs.formats.book.boards import answer_pages, byline, puzzle_pages
from studio.packs.formats.book.fonts import STAND_IN, Fonts, fonts_for
from studio.packs.formats.book.hints import hint_pages, printed_hints
from studio.packs.formats.book.layout import Layout
from studio.packs.formats.book.printed_page import SetWords
from studio.packs.formats.book.rules import rules
from studio.packs.formats.book.titles import ContentsLine
from studio.packs.pack import PAPERS, Options, Output, Pack


def write(pack: Pack, options: Options, watch: Watch) -> Output:
    layout, buffer = laid_out(pack, options), BytesIO()
    title = pack.title if pack.sections else f"{pack.title}: {titles.summary(pack)}"
    metadata = {"Title": title, "CreationDate": None, "Creator": None, "Producer": None}
    words: SetWords = {}
    # TrueType keeps the text searchable and sharp.
    with matplotlib.rc_context({"pdf.fonttype": 42, "savefig.bbox": None}), PdfPages(buffer, metadata=metadata) as pdf:
        for number, page in enumerate(layout.pages, 1):
            watch.check()
            watch.report(f"Drawing page {number} of {len(layout.pages)}", number / len(layout.pages))
            pdf.savefig(page.figure(words))
    return Output(buffer.getvalue(), list(_warnings(pack, layout.fonts)))


def page_pictures(pack: Pack, options: Options, watch: Watch) -> Iterator[bytes]:
    """The pages that are not blank, as PNG pictures for a preview."""
    for page in laid_out(pack, options).pages:
        watch.check()
        if page.texts:
            page.figure().savefig(buffer := BytesIO(), format="png", dpi=800 / page.width)
            yield buffer.getvalue()


def _texts(pack: Pack) -> Iterator[tuple[str, str]]:
    """All that a designer wrote, each with where it stands."""
    yield "The title page", " ".join((pack.title, pack.branding.subtitle, pack.branding.credits, pack.address))
    for number, section in enumerate(pack.sections, 1):
        yield f"Section {number}", f"{section.title} {section.text}"
    for puzzle in pack.puzzles:
        hints = printed_hints(puzzle) if puzzle.hints else ()
        yield puzzle.name, " ".join((byline(puzzle), *(text for _, text in hints)))


def _warnings(pack: Pack, fonts: Fonts) -> Iterator[str]:
    for where, text in _texts(pack) if fonts.missing else ():
        if lacking := [letter for letter in dict.fromkeys(text) if letter in fonts.missing]:
            letters = " ".join(f"{letter} (U+{ord(letter):04X})" for letter in lacking[:6]) + " …" * (len(lacking) > 6)
            yield f"{where}: no installed font has {letters}, so the PDF shows {STAND_IN} instead."


def laid_out(pack: Pack, options: Options) -> Layout:
    fonts = fonts_for(text for _, text in _texts(pack))
    layout = Layout(pack, PAPERS[options.paper].inches, fonts)
    if not pack.sections:
        layout.flow("Rules", titles.booklet_head(layout), rules(layout, options))
        puzzle_pages(layout, "Puzzles", pack.puzzles)
        _back(layout, options)
        return layout
    # The contents come before the pages that they list, so the book is laid out until the two agree.
    lines: list[ContentsLine] = []
    while lines != (lines := _book(layout, options, lines)):
        layout.pages.clear()
    return layout


def _book(layout: Layout, options: Options, contents: list[ContentsLine]) -> list[ContentsLine]:
    titles.cover(layout)
    titles.imprint(layout)
    titles.contents(layout, contents)
    lines = [ContentsLine("How to play", len(layout.pages) + 1)]
    layout.flow("How to play", layout.chapter("How to play"), rules(layout, options))
    parts = layout.pack.parts()
    for number, (section, puzzles) in enumerate(parts, 1):
        title = section.title or (f"Part {number}" if parts[1:] else "Puzzles")
        layout.turn_to_right_hand()
        detail = " · ".join(filter(None, (titles.numbers(puzzles), titles.grades(puzzles))))
        lines.append(ContentsLine(title, len(layout.pages) + 1, detail))
        if parts[1:] or section.title or section.text:
            titles.section_page(layout, number, title, section.text, puzzles)
        puzzle_pages(layout, title, puzzles)
    lines += _back(layout, options)
    layout.turn_to_right_hand()  # a leaf has two sides
    return lines


def _back(layout: Layout, options: Options) -> list[ContentsLine]:
    lines, hinted = [], any(puzzle.hints for puzzle in layout.pack.puzzles)
    for title, wanted, pages in (("Hints", hinted, hint_pages), ("Answers", options.answers, answer_pages)):
        if wanted:
            if layout.pack.sections and not len(layout.pages) % 2:  # it would lie open beside the page before it
                layout.blank()
            lines.append(ContentsLine(title, len(layout.pages) + 1))
            pages(layout)
    return lines
