"""How a series or a collection presents itself to its players."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from studio.core.errors import InputError
from studio.core.fields import Fields, table
from studio.files.filing import text_value
from studio.files.parsing import check_format, parse_toml
from studio.files.text import MB, prefix_errors, read_bytes, read_if_present
from studio.files.toml_text import rewritten, toml_text
from studio.files.writing import write_atomic
from studio.workspace.entry import revision_of
from studio.workspace.series import logos
from studio.workspace.storage import journal
from studio.workspace.storage.layout import SERIES

FORMAT = 1
BRANDING = f"{SERIES}/branding.toml"
LONGEST_LINE, LONGEST_TEXT = 200, 1_000  # characters
NO_LOGO = "none"  # as a collection's logo, it keeps the series' logo out

_ADDRESS = re.compile(
    r"(https?://)?((?:[\w-]+\.)+[\w-]+(?::[0-9]+)?(?:[/?#][^\s<>\"\\\x00-\x1f\x7f]*)?)", re.IGNORECASE
)


class Branding(NamedTuple):
    title: str = ""
    subtitle: str = ""
    credits: str = ""  # perhaps several lines
    accent: str = ""  # #rrggbb
    logo: str = ""  # the name of a picture's file, or `NO_LOGO`
    url: str = ""  # http or https

    def write(self) -> dict[str, str]:
        return {key: value for key, value in self._asdict().items() if value}

    def within(self, series: "Branding") -> "Branding":
        """Return a collection's branding with its gaps filled from the series', apart from the titles."""
        return series._replace(title="", subtitle="")._replace(**self.write())


def read_branding(values: Fields) -> Branding:
    texts = {
        key: limited_text(values, key, LONGEST_TEXT if key == "credits" else LONGEST_LINE) for key in Branding._fields
    }
    return Branding(**texts | {"accent": _colour(texts["accent"]), "url": _address(texts["url"])})


def limited_text(values: Fields, key: str, longest: int) -> str:
    if len(text := text_value(values, key).strip()) > longest:
        raise InputError(f"{key} has {len(text):,} characters; the limit is {longest:,}")
    return text


def _colour(text: str) -> str:
    if not text:
        return ""
    from PIL.ImageColor import getrgb

    try:
        red, green, blue, *_ = getrgb(f"#{text}" if re.fullmatch(r"([0-9a-fA-F]{3}){1,2}", text) else text)
        return f"#{bytes((red, green, blue)).hex()}"
    except ValueError:
        raise InputError(f'accent: "{text:.40}" is not a colour. Write it like "#4557e0"') from None


def _address(text: str) -> str:
    """Read a web address, and refuse anything else, since it will become a link."""
    if not text:
        return ""
    if not (found := _ADDRESS.fullmatch(text)):
        raise InputError(f'url: "{text:.60}" is not a web address. Write it like "https://example.com/puzzles"')
    return (found[1] or "https://").lower() + found[2]


def series_branding(folder: Path) -> Branding:
    with prefix_errors(path := folder / BRANDING):
        return Branding() if (text := read_if_present(path, MB)) is None else _parse(text)


def _parse(text: str) -> Branding:
    check_format(typed := parse_toml(text), FORMAT)
    return read_branding(table(typed, "", ("format", *Branding._fields)))


def brand_series(folder: Path, branding: Branding) -> None:
    """Save the series' branding, keeping the file's comments."""
    path, new = folder / BRANDING, {"format": FORMAT, **branding.write()}
    with journal.locked(folder), prefix_errors(path):
        text = read_if_present(path, MB) or ""
        old = {"format": FORMAT, **_parse(text).write()}
        write_atomic(path, rewritten(text, old, new, _parse) if text else toml_text(new))


def read_logo(folder: Path, name: str) -> bytes | None:
    """Read a logo from beside the collections, the settings or the boards. No file from outside gets into a pack."""
    if name.lower() in ("", NO_LOGO):
        return None
    with prefix_errors(f"the logo {name}"):
        places = (folder / place / name for place in (f"{SERIES}/collections", SERIES, ""))
        there = filter(os.path.isfile, places)  # unlike `Path.is_file`, it never raises for an impossible name
        found = (path for path in there if path.resolve().is_relative_to(folder.resolve()))
        if not (path := next(found, None)):
            raise InputError(f"there is no such file in the workspace. Put it in {folder / SERIES}")
        return logos.logo_png(read_bytes(path, logos.LARGEST_FILE))


def keep_logo(folder: Path, data: bytes) -> str:
    """Store a picture under a name from its content, which is returned."""
    logos.logo_png(data)
    extension = {b"\x89P": "png", b"GI": "gif", b"RI": "webp"}.get(data[:2], "jpg")
    write_atomic(folder / SERIES / (name := f"logo-{revision_of(data)[:8]}.{extension}"), data)
    return name
