import codecs
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import studio
from studio.core.board import Labels
from studio.files.boards import parse
from studio.files.filing import Filing
from studio.files.pasting import pasted
from studio.files.text import decode

GRID = ". . . .\n. * . \\\n/ . * /\n. . # .\n"
HEAD = 'game = "beamzag"\ntitle = "Café"\nmirrors = 3\nbeams = [{ laser = "left 2", socket = "bottom 1" }]\n'
CLEAN = f"{HEAD}grid = '''\n{GRID}'''\n"
BOARD = studio.loads(CLEAN)
REFLECTION = "game = 'reflection'\ngrid = '''\n. / . W\n. . O .\nW . = .\n. \\ . .\n'''\n"


def with_grid(grid, quotes="'''"):
    return f"{HEAD}grid = {quotes}\n{grid}{quotes}\n"


def test_a_clean_file_gives_its_board_and_is_written_in_the_same_style():
    assert (BOARD.grid, BOARD.tray, BOARD.labels.title) == (("....", ".*.\\", "/.*/", "..#."), 3, "Café")
    assert studio.dumps(BOARD) == "format = 1\n" + CLEAN


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("cp1252"),
    ],
    ids=range(8),
)
def test_every_way_of_saving_reads_the_same(tmp_path, data):
    (path := tmp_path / "a b.toml").write_bytes(data)
    assert studio.load(path) == BOARD


def test_a_stray_zero_does_not_turn_a_file_into_utf_16():
    for padding in ("", " "):
        with pytest.raises(ValueError, match="not text"):
            decode(f"date,title\n2027-01-04,Hall\0{padding}\n".encode())


@pytest.mark.parametrize("words", ["", "é", "½¼¾±§", "“x” – €5", "É» ×", "夜の鏡", "Привет", "💎" * 200])
def test_text_that_is_no_prose_reads_as_it_was_written(words):
    for text in (CLEAN + words, f"{words}\n{GRID}", f"{words} \n{GRID}", f"date,tester\n2027-01-04,{words}\n"):
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32"):
            assert decode(text.encode(encoding)) == text
        assert decode(data := text.encode("cp1252", "replace")) == data.decode("cp1252")


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.upper().replace("CAFÉ", "Café"),
        CLEAN.replace("left 2", "  Left   2 ").replace(" = ", "\t=  "),
        CLEAN.replace(" = ", "\xa0=\xa0"),
        CLEAN.replace("= 3", '= "3"'),
        with_grid(GRID.replace(" ", "")),
        with_grid(GRID.replace(" ", "\t")),
        with_grid("\n\n    " + GRID.replace("\n", "  \n\n    ")),
        with_grid(GRID, '"""'),
        with_grid(GRID.replace("\\", "\\ "), '"""'),
        with_grid(GRID.replace("\\", "\\\\"), '"""'),
        HEAD + "grid = ['....', '.*.\\', '/.*/', '..#.']",
        "date = 2027-01-04\nstatus = 'Approved'\napproval = 'abc'\n" + CLEAN,
    ],
    ids=range(12),
)
def test_every_way_of_typing_reads_the_same(text):
    assert studio.loads(text) == BOARD


def test_backslashes_between_double_quotes_are_never_misread():
    assert studio.loads(with_grid("..\\\\\n....\n....\n", '"""')).grid == ("..\\\\", "....", "....")
    # TOML would join these rows in pairs, into a grid that is just as regular.
    assert studio.loads(with_grid("...\\\n....\n" * 3, '"""')).size == (6, 4)
    with pytest.raises(studio.BoardError, match="one mirror or two"):
        studio.loads(with_grid("...\\\\\n" * 3, '"""'))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("/ . * /", "/ . *"), "row 3 has 3 cells"),
        (CLEAN.replace("#", "?"), 'row 4, column 3: unknown glyph "?"'),
        (CLEAN.replace("left 2", "left 9"), '"left 9" is off the edge'),
        (CLEAN.replace("mirrors", "mirors"), 'Did you mean "mirrors"?'),
        (CLEAN.replace("game", "gmae"), 'Did you mean "game"?'),
        (CLEAN.replace('game = "beamzag"', ""), '"game" is missing'),
        (CLEAN.replace('"beamzag"', "beamzag"), "line 1, column 8: this value cannot be read; words need quotes"),
        (CLEAN.replace('"Café"', "“Café”"), "curly quotes"),
        (CLEAN.replace('"Café"', '"a \\ b"'), "must be doubled"),
        (CLEAN + "mirrors = 4", "given twice"),
        (CLEAN + "Mirrors = 4", "given twice"),
        (CLEAN[:-4], "left open"),
        (CLEAN.replace(". . # .", "<<<<<<< HEAD\n. . # ."), "line 9: a git conflict marker"),
        (CLEAN.replace("= 3", "= 21"), "1 to 20"),
        (CLEAN.replace("= 3", "= 0x" + "f" * 9000), "too many digits"),
        (with_grid("." * 17 + "\n" + ("." * 17 + "\n") * 3), "3 to 16"),
        (with_grid(("." * 300 + "\n") * 300), "300 rows; the limit is 3 to 16"),
        (CLEAN + "#" * 2**20, "the limit is 1 MB"),
        (CLEAN + "tags = " + "[" * 50_000, "nested too deeply"),
        (CLEAN + "a." * 200_000 + "a = 1", "nested too deeply"),
        ("format = 2\ncolour = 'red'\n" + CLEAN, "format 2 is newer"),
        ("date = '01/02/2027'\n" + CLEAN, "ambiguous"),
        ("", "empty"),
    ],
    ids=lambda value: value[:24] if len(value) < 70 else "",
)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, text, cause):
    (path := tmp_path / "bad.toml").write_text(text, encoding="utf-8")
    with pytest.raises(studio.BoardError) as refusal:
        studio.load(path)
    assert str(refusal.value).startswith(f"{path}: ") and cause in str(refusal.value)


def test_what_is_not_a_text_file_is_refused(tmp_path):
    (tmp_path / "image").write_bytes(bytes(range(256)))
    for name, cause in (("image", "not text"), ("absent", "no such file"), (".", "a folder")):
        with pytest.raises(studio.BoardError, match=cause):
            studio.load(tmp_path / name)


def test_a_huge_file_is_refused_without_being_read(tmp_path):
    with (tmp_path / "huge.toml").open("wb") as file:
        file.truncate(80 << 20)
    tracemalloc.start()
    try:
        with pytest.raises(studio.BoardError, match="1 MB"):
            studio.load(tmp_path / "huge.toml")
        assert tracemalloc.get_traced_memory()[1] < 8 << 20
    finally:
        tracemalloc.stop()


AWKWARD = ["'''", '"""', "'", "\\", "\n", "\r", "\x7f", "\0", "\xa0", "#", "<<<<<<< a", 'grid = """\\"""', "日本", " "]
TEXT = st.one_of(st.text(), st.lists(st.sampled_from(AWKWARD)).map("".join))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(TEXT, TEXT, st.lists(TEXT, max_size=2), st.sampled_from([CLEAN, REFLECTION]))
def test_any_labels_come_back_from_a_new_file_and_from_an_edited_one(title, notes, tags, text):
    file = parse(f"# mine\n{text}")
    board = file.board.labelled(Labels(title, "", notes, tuple(tags)))
    assert studio.loads(studio.dumps(board)) == board
    edited = file.changed(board, file.filing)
    assert studio.loads(edited) == board and edited.startswith("# mine\n")


@pytest.mark.parametrize(
    "beams",
    [
        'beams = [\n  # in a list\n  { laser = "left 2", socket = "bottom 1" },\n]\n',
        '[[Beams]]\nlaser = "left 2"  # in a list\nsocket = "bottom 1"\n',
    ],
)
def test_an_edit_keeps_every_comment_and_the_spelling_of_keys(beams):
    file = parse(
        f'# top\nGame = "beamzag"\nTitle = "#1"  # gone\nMirrors = "3"  # tray\ngrid = """\n{GRID}"""\n{beams}'
    )
    board = studio.loads(CLEAN.replace("= 3", "= 4").replace("left 2", "top 1").replace("Café", "")).painted(
        (1, 1), "*"
    )
    text = file.changed(board, Filing(status="rejected", reason="dull"))
    assert parse(text)[:2] == (board, Filing(status="rejected", reason="dull"))
    for kept in ("# top\nGame", "Mirrors = 4  # tray", "# gone", "# in a list"):
        assert text.count(kept) == 1


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        f"```toml\n{CLEAN}```",
        GRID,
        "\n\t" + GRID.replace(" ", "\t").replace("\n", "\r\n\t"),
        "\t\t\t\r\n\t*\t\t\\\r\n/\t\t*\t/\r\n\t\t#\t\r\n",
        ",,,\n,*,,\\\n/,,*,/\n,,#\n",
        ".\t.\t.\t.\n\t*\t\t\\\n/\t\t*\t/\n\t\t#\t\n",
    ],
    ids=range(7),
)
def test_a_paste_gives_the_grid_and_keeps_the_rest(text):
    assert pasted(text, BOARD.reframed((6, 7), (0, 0))[0].painted((1, 1), "#")) == BOARD


@pytest.mark.parametrize(
    ("text", "cause"), [("....\n....\n...\n", "row 3"), ("\t\t\n\tgem\t\n\t\t\n", "row 2, column 2"), (" ", "empty")]
)
def test_a_bad_paste_says_why(text, cause):
    with pytest.raises(studio.BoardError, match=cause):
        pasted(text, BOARD)
