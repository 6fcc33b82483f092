"""Which fonts a book needs, and which letters no installed font can print."""

import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import matplotlib
import typst
from matplotlib.ft2font import FT2Font

STAND_IN = "□"
# DejaVu comes with matplotlib, so that most books are the same on every computer.
USUAL = "DejaVu Sans"
_FOLDER = Path(matplotlib.get_data_path(), "fonts", "ttf")
_RIGHT_TO_LEFT = {"R", "AL", "RLE", "RLO", "RLI"}  # Unicode's classes of direction
_OPEN_ISOLATE, _CLOSE_ISOLATE = "\u2068", "\u2069"


class Fonts(NamedTuple):
    library: typst.Fonts  # the fonts that Typst may use
    families: tuple[str, ...]  # the usual one, then any that supply letters which it lacks
    missing: frozenset[str]  # letters that no installed font has

    def printable(self, text: str) -> str:
        """Return a designer's text with a stand-in for each missing letter, and each line in its own direction."""
        shown = "".join(STAND_IN if letter in self.missing else letter for letter in text)
        return "\n".join(map(_isolated, shown.split("\n")))


def _isolated(line: str) -> str:
    """Keep a Hebrew or Arabic line's punctuation at its proper end, and the words around it in their places."""
    if _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, line)):
        return line
    return f"{_OPEN_ISOLATE}{line}{_CLOSE_ISOLATE}"


def fonts_for(texts: Iterable[str]) -> Fonts:
    """Return the fonts for these texts. The computer's own fonts are used only for letters that DejaVu lacks."""
    letters = set(filter(_is_drawn, set().union(*texts)))
    missing = letters - _letters_in(str(_FOLDER / "DejaVuSans.ttf"), letters)
    library = typst.Fonts(include_system_fonts=bool(missing), include_embedded_fonts=False, font_paths=[str(_FOLDER)])
    offers = {family: _letters_in(path, missing) for family, path in _plain_faces(library)} if missing else {}
    families = [USUAL]
    while missing and offers:
        # The font with the most letters goes first, so that a title is not pieced together from several.
        best = max(offers, key=lambda family: len(offers[family] & missing))
        if not offers[best] & missing:
            break
        families.append(best)
        missing -= offers[best]
    return Fonts(library, tuple(families), frozenset(missing))


def _is_drawn(letter: str) -> bool:
    """Return False for a character that only steers how others are set, such as a joiner."""
    return unicodedata.category(letter) not in ("Cc", "Cf") and "VARIATION SELECTOR" not in unicodedata.name(letter, "")


def _plain_faces(library: typst.Fonts) -> list[tuple[str, str]]:
    """Return the family and file of each ordinary face. Families that also have a bold come first, for headings."""
    # FreeType is asked about a file's first face, so only that one is offered.
    faces = [face for face in library.fonts() if face.style == "normal" and not face.index]
    with_bold = {face.family for face in faces if face.weight >= 600}
    plain = [(face.family, face.path) for face in faces if 300 <= face.weight <= 500 and face.path]
    return sorted(
        (face for face in plain if not is_placeholder(face[0])), key=lambda face: (face[0] not in with_bold, face)
    )


def _letters_in(path: str, letters: set[str]) -> set[str]:
    with suppress(OSError, RuntimeError, ValueError):  # the file is damaged, or of a kind that FreeType cannot read
        font = FT2Font(path)
        return {letter for letter in letters if font.get_char_index(ord(letter))}
    return set()


def is_placeholder(family: str) -> bool:
    """Return whether a font is Unicode's Last Resort, which claims every letter and draws a box for each."""
    return "lastresort" in family.lower().replace(" ", "")
