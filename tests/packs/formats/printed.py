"""Measures a PDF as a printer would: from the file itself, and with other people's renderers."""

import shutil
import subprocess
from io import BytesIO
from math import sqrt
from typing import NamedTuple

import pypdf
import pytest

from studio import Watch
from studio.packs.formats import FORMATS
from studio.packs.pack import Options


class Printed(NamedTuple):
    data: bytes
    pages: list
    warnings: list[str]

    @property
    def texts(self):
        """The words of each page, on one line and without the invisible marks where a long word may break."""
        return [" ".join(page.extract_text().replace("\u200b", "").split()) for page in self.pages]


def printed(pack, **options):
    data, warnings = FORMATS[".pdf"].write(pack, Options(**options), Watch())
    return Printed(data, list(pypdf.PdfReader(BytesIO(data)).pages), list(warnings))


def finest(pages):
    """Return the thinnest line and the smallest text, in points."""
    lines, letters = [], []

    def scale(matrix):
        return sqrt(abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]))

    def visit(operator, operands, page_matrix, text_matrix):
        if operator == b"q":
            states.append(dict(states[-1]))
        elif operator == b"Q":
            states.pop()
        elif operator in (b"w", b"Tf"):
            states[-1][operator] = operands[-1]
        elif operator in (b"S", b"s", b"B", b"b", b"B*", b"b*"):
            lines.append(states[-1][b"w"] * scale(page_matrix))
        elif operator in (b"Tj", b"TJ"):
            letters.append(states[-1][b"Tf"] * scale(page_matrix) * scale(text_matrix))

    for page in pages:
        states = [{b"w": 1}]
        page.extract_text(visitor_operand_before=visit)
    return min(lines), min(letters)


def tool(name, *arguments, data):
    """Return what a program prints, to either stream, when it is given a PDF as its input."""
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    return subprocess.run([name, *arguments], input=data, capture_output=True, check=True)


def ghostscript(*arguments, data):
    return tool("gs", "-q", "-dBATCH", "-dNOPAUSE", *arguments, "-", data=data)


def margins(book):
    """Return the white round the ink of each page, in inches: left, bottom, right and top. A blank page has None."""
    report = ghostscript("-sDEVICE=bbox", "-r150", data=book.data).stderr.decode()
    boxes = [[float(word) for word in line.split()[1:]] for line in report.splitlines() if "HiRes" in line]
    width, height = (float(side) for side in book.pages[0].mediabox.upper_right)
    assert len(boxes) == len(book.pages)
    return [
        (left / 72, bottom / 72, (width - right) / 72, (height - top) / 72) if right else None
        for left, bottom, right, top in boxes
    ]
