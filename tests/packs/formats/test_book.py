"""The pages of a book, and what stays on them."""

import pypdf
import pytest

import studio
from studio.core.board import Labels
from studio.games import GAMES
from studio.packs.formats.book.fonts import is_placeholder
from studio.packs.formats.book.writing import laid_out
from studio.packs.pack import GRADES, Options, Pack
from studio.workspace.collections.collection import Section
from studio.workspace.series.branding import Branding
from tests.packs.series import collected, frozen_days, picture, small_boards


def test_a_book_has_its_parts_in_order_and_true_contents(run, tmp_path):
    labels = [Labels(author="Generator"), Labels("$x^$ <b>", "A Designer"), Labels()]
    boards = [board.labelled(each) for board, each in zip(small_boards(3), labels, strict=True)]
    head = 'title = "A Book"\ncredits = "By us"\nurl = "example.com"\nlogo = "logo.png"'
    (collected(tmp_path / "boards", boards, head=head)[0].folder / "logo.png").write_bytes(picture())
    assert run("export --collection book --out a.pdf --paper 6×9in --hints")[0] == 0
    pages = pypdf.PdfReader("a.pdf").pages
    texts = [page.extract_text() for page in pages]
    assert {(page.mediabox.width, page.mediabox.height) for page in pages} == {(432, 648)} and len(pages) % 2 == 0
    assert "A Book" in texts[0] and "By us" in texts[0] and len(pages[0].images) == 1
    listed = dict(line.rsplit(" ", 1) for line in texts[2].splitlines() if line[-1].isdigit() and " " in line)
    starts = {title: int(listed[title]) for title in ("How to play", "Stage 1", "Stage 2", "Hints", "Answers")}
    assert list(starts.values()) == sorted(starts.values()) and starts["Stage 1"] % 2 == starts["Stage 2"] % 2 == 1
    assert all(title in texts[number - 1] for title, number in starts.items())
    puzzles = texts[starts["Stage 1"]]
    assert "$x^$ <b> · by A Designer" in puzzles and "example.com" in puzzles
    assert sum(map(puzzles.count, GRADES)) == 2
    assert not any(word in "".join(texts) for word in ("Generator", "Monday", "twin"))


@pytest.mark.parametrize(("game", "paper"), [("beamzag", "a5"), ("reflection", "letter")])
def test_the_longest_texts_and_many_sections_stay_on_the_page(game, paper):
    long, day = "W" * 200, frozen_days(game)[0]
    step = studio.rate(day.board).steps[0]
    board, hints = (
        day.board.labelled(Labels(long, long)),
        [(piece, type(step)("word " * 200, "", ())) for piece in day.answer],
    )
    puzzles = [day._replace(date=None, number=n + 1, section=n, board=board, hints=hints, grade=5) for n in range(20)]
    branding = Branding(long, "a b " * 50, "line\n" * 200, url=f"https://{'w' * 180}.com")
    book = Pack(puzzles, [Section(long, (), "word " * 200), *[Section()] * 19], branding, picture())
    for pack in (book, Pack([day._replace(board=board)], (), branding, picture())):
        layout = laid_out(pack, Options(paper=paper))
        for page in layout.pages:
            for x, y, text, style in page.texts:
                assert 0.39 < x < x + page.fonts.width(text, style) < page.width - 0.39, text
                assert 0.4 < y < page.height - 0.4, text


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
