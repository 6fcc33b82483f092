"""The pages of a book, and what stays on them."""

import re
from io import BytesIO

import pypdf
import pytest
from PIL import Image, ImageChops

from studio.core.board import Labels
from studio.core.rating import Case, Hint, Step
from studio.core.scene import Ray
from studio.games import GAMES
from studio.packs.formats.book import writing
from studio.packs.formats.book.fonts import fonts_for, is_placeholder
from studio.packs.pack import GRADES, Pack
from studio.workspace.collections.collection import Section
from studio.workspace.series.branding import Branding
from tests.packs.formats.printed import finest, ghostscript, margins, printed, tool
from tests.packs.series import collected, frozen_days, picture, small_boards


def level(game="beamzag", labels=None, index=-1, **changes):
    day = frozen_days(game)[index]
    return day._replace(date=None, number=1, board=day.board.labelled(labels or Labels()))._replace(**changes)


def book(*puzzles, logo=None, **branding):
    return Pack(list(puzzles), [Section("Stage")], Branding(**branding), logo)


def test_a_book_has_its_parts_in_order_and_true_contents(run, tmp_path):
    labels = [Labels(author="Generator"), Labels("$x^$ <b> #a", "A Designer"), Labels()]
    boards = [board.labelled(each) for board, each in zip(small_boards(3), labels, strict=True)]
    head = 'title = "A Book"\ncredits = "By us"\nurl = "example.com"\nlogo = "logo.png"'
    (collected(tmp_path / "boards", boards, head=head)[0].folder / "logo.png").write_bytes(picture())
    assert run("export --collection book --out a.pdf --paper 6×9in --hints")[0] == 0
    assert run("export --collection book --out b.pdf --paper 6x9 --no-cover")[0] == 0
    assert not pypdf.PdfReader("b.pdf").pages[0].images
    pages = pypdf.PdfReader("a.pdf").pages
    texts = [page.extract_text() for page in pages]
    assert {(page.mediabox.width, page.mediabox.height) for page in pages} == {(432, 648)} and len(pages) % 2 == 0
    assert "A Book" in texts[0] and "By us" in texts[0] and len(pages[0].images) == 1
    listed = dict(line.rsplit(" ", 1) for line in texts[2].splitlines() if line[-1].isdigit() and " " in line)
    starts = {title: int(listed[title]) for title in ("How to play", "Stage 1", "Stage 2", "First hints", "Answers")}
    assert list(starts.values()) == sorted(starts.values()) and starts["Stage 1"] % 2 == starts["Stage 2"] % 2 == 1
    assert all(title in texts[number - 1] for title, number in starts.items())
    assert starts["First hints"] % 2 == starts["Answers"] % 2 == 0
    puzzles = texts[starts["Stage 1"]]
    assert "$x^$ <b> #a · by A Designer" in puzzles and "example.com" in puzzles
    assert sum(map(puzzles.count, GRADES)) == 2
    assert not any(word in "".join(texts) for word in ("Generator", "Monday", "twin"))


def test_the_interior_has_a_plain_title_page_for_a_cover_and_the_same_pages_after_it():
    pack = book(level(), title="A Book", logo=picture())
    whole, interior = printed(pack), printed(pack, cover=False)
    assert "A Book" in interior.texts[0] and interior.texts[1:] == whole.texts[1:]
    assert whole.pages[0].images and not interior.pages[0].images and not interior.warnings

    def coloured(pdf):
        inks = ghostscript("-sDEVICE=inkcov", "-r20", "-o", "-", data=pdf.data).stdout.decode().splitlines()
        return [number for number, line in enumerate(inks, 1) if any(map(float, line.split()[:3]))]

    assert (coloured(whole), coloured(interior)) == ([1], [])


@pytest.mark.parametrize(("game", "paper"), [("beamzag", "a5"), ("reflection", "6x9")])
def test_nothing_is_too_fine_too_near_the_edge_or_see_through(game, paper):
    puzzles = []
    for index in range(2):
        puzzle = level(game, index=index, number=index + 1, grade=3)
        ray = Ray(tuple((row, column) for row, column, _ in puzzle.answer))
        too_many = Case((), (), "Too many.", (), (ray,), puzzle.answer, "tray")
        step = Step("Look.", "", ((1, 1),), cases=(too_many,), lines=(((1, 1), (1, 3)),))
        puzzles.append(puzzle._replace(hints=[Hint(piece, (step,)) for piece in puzzle.answer]))
    pdf = printed(book(*puzzles, url="https://example.com/jgpqy"), paper=paper, hints=True)
    line, letter = finest(pdf.pages)
    assert line >= 0.75 and letter >= 7
    assert min(side for sides in filter(None, margins(pdf)) for side in sides) >= 0.5
    states = [state.get_object() for page in pdf.pages for state in page["/Resources"].get("/ExtGState", {}).values()]
    assert all(state.get("/ca", 1) == state.get("/CA", 1) == 1 for state in states)


def test_a_thick_book_gets_a_wider_gutter(monkeypatch):
    pack, gutters = book(level()), []
    length = len(printed(pack, paper="6x9").pages)
    for thick in (length, length - 1):
        monkeypatch.setattr(writing, "THICK", thick)
        pages = list(enumerate(margins(printed(pack, paper="6x9")), 1))[1:]
        gutters.append(min(sides[0 if number % 2 else 2] for number, sides in pages if sides))
    assert 0.625 < gutters[0] < 0.75 and gutters[1] >= 0.875


def test_the_longest_texts_are_printed_whole_and_stay_on_the_page():
    title, author, heading, name = (letter * 200 for letter in "WMQX")
    subtitle, credit, lesson, reason = "a b " * 49 + "c", "Thanks " * 100 + "all", "text " * 199 + "end", "why " * 2000
    puzzle = level("reflection", Labels(title, author), grade=5)
    puzzle = puzzle._replace(hints=[Hint(puzzle.answer[0], (Step(reason, "", ()),))])
    branding = Branding(name, subtitle, credit + "\nline" * 59, url=f"https://{'w' * 180}.com")
    sections = [Section(heading, (), lesson), *[Section()] * 11]
    levels = [puzzle, *(level("reflection", number=n + 1, section=n) for n in range(1, 12))]
    for pack in (Pack(levels, sections, branding, picture()), Pack([puzzle], (), branding, picture())):
        pdf = printed(pack, paper="a5", hints=True)
        words = "".join(pdf.texts).replace(" ", "")
        wanted = [title, author, name, subtitle, credit, pack.address, *((heading, lesson) if pack.sections else ())]
        assert [text[:9] for text in wanted if text.replace(" ", "") not in words] == []
        assert "…" not in words and words.count("why") == 2000 and words.count("line") >= 59
        assert credit.replace(" ", "") in pdf.texts[0].replace(" ", "")
        assert min(side for sides in filter(None, margins(pdf)) for side in sides) >= 0.5


def test_hints_are_frames_with_pictures_and_each_has_its_own_reason():
    puzzle = level("reflection", index=0)
    first, second, *rest = puzzle.answer
    tried = Case((), (), "This way fails.")
    hints = [
        Hint(first, (Step("This clue needs both.", "", (), placed=(first, second), cases=(tried,)),)),
        Hint(second, (Step("The other one too.", "", (), placed=(second,), given=(first,)),)),
        *(Hint(piece, (Step("The rest follow.", "", (), placed=(piece,)),)) for piece in rest),
    ]
    pdf = printed(Pack([puzzle._replace(hints=hints)]), hints=True)
    [one], [two] = ([text for text in pdf.texts if title in text] for title in ("First hints", "Second hints"))
    assert re.search(r"1 of 2 .*This clue needs both\. .*2 of 2 .*This way fails\.", one)
    assert "needs both" not in two and "The rest follow" not in one + two
    assert f"row {first[0]}, column {first[1]}" in one and f"row {second[0]}, column {second[1]}" in two
    # Each frame's picture has the board's sixteen clues.
    assert [len(re.findall(r"\b[246]\b", text)) // 16 for text in (one, two)] == [2, 1]


def test_poppler_reads_a_book_without_complaint():
    assert tool("pdfinfo", "-", data=printed(book(level())).data).stderr == b""


def test_a_japanese_title_shows_in_two_renderers():
    title = "灯台の守り人"
    if not any("CJK" in family for family in fonts_for([title]).families):
        pytest.skip("Noto Sans CJK is not installed")

    def renderings(name):
        data = printed(Pack([level()], branding=Branding(name))).data
        yield ghostscript("-sDEVICE=pnggray", "-r40", "-dLastPage=1", "-o", "-", data=data).stdout
        yield tool("pdftoppm", "-png", "-gray", "-r", "40", "-l", "1", "-", data=data).stdout

    # Two titles of one length would look the same if their letters vanished, or were printed as boxes.
    for one, other in zip(renderings(title), renderings(title[::-1]), strict=True):
        left, _, right, _ = ImageChops.difference(*(Image.open(BytesIO(png)) for png in (one, other))).getbbox()
        assert right - left > 80


def test_hebrew_and_arabic_run_from_the_right_with_their_punctuation():
    pdf = printed(Pack([level(labels=Labels("שלום עולם!", "مرحبا بالعالم"))]))
    report = tool("pdftotext", "-bbox", "-f", "2", "-l", "2", "-", "-", data=pdf.data).stdout.decode()
    words = sorted((float(x), word) for x, word in re.findall(r'xMin="([\d.]+)"[^>]*>([^<]+)</word>', report))
    # This report gives each word's letters as they stand on the page, from left to right.
    seen = re.sub("[\u2068\u2069]", "", " ".join(word for _, word in words if word == "by" or max(word) > "\u0590"))
    assert seen.replace("· ", "").split() == [*"שלום עולם!"[::-1].split(), "by", *"مرحبا بالعالم"[::-1].split()]


def test_a_logo_too_small_to_print_is_warned_of_with_the_size_that_it_needs():
    [warning] = printed(book(level(), logo=picture((60, 20))), paper="6x9").warnings
    assert "60 × 20 pixels give 33 to the inch" in warning and "at least 540 × 180" in warning
    assert not printed(book(level(), logo=picture((540, 180))), paper="6x9").warnings


def test_the_rules_tell_only_of_what_the_boards_use():
    beamzag, reflection = GAMES["beamzag"].rules, GAMES["reflection"].rules
    twin, plain = (day.board for day in frozen_days("beamzag"))
    assert tuple(beamzag.explained([twin, plain])) == beamzag.text
    assert not {"twin", "wall"} & set(" ".join(beamzag.explained([plain.painted((4, 1), ".")])).split())
    text = " ".join(reflection.explained([frozen_days("reflection")[1].board]))
    assert "double mirror" in text and "yellow 10" in text
    assert not any(word in text for word in ("square", "hole", "warp", "corner", "gray", "odd"))


def test_a_font_of_placeholders_supplies_no_letters():
    names = (".LastResort", "Last Resort High-Efficiency", "Noto Sans")
    assert [is_placeholder(name) for name in names] == [True, True, False]
