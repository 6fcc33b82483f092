"""A logo, as the plain PNG that books and pages carry."""

import struct
import warnings
from functools import lru_cache
from io import BytesIO

from studio.core.errors import InputError
from studio.files.text import MB, check_length

LARGEST_FILE = 2 * MB
LARGEST_SIDE = 4_000  # pixels
_PRINTED_SIDE = 1_200  # 300 to the inch at the largest size that a book gives it
_KINDS = ("PNG", "JPEG", "GIF", "WEBP")


@lru_cache(maxsize=4)  # a screen checks its logo at each redraw
def logo_png(data: bytes, side: int = _PRINTED_SIDE) -> bytes:
    """Return a picture's pixels as a PNG, upright and at most `side` across.

    Only its pixels are kept. Raises `InputError`.
    """
    from PIL import Image, ImageOps

    check_length(len(data), LARGEST_FILE)
    too_large = InputError(f"the picture is too large; the limit is {LARGEST_SIDE:,} pixels a side")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=_KINDS) as opened:
            if max(opened.size) > LARGEST_SIDE:
                raise too_large
            upright = ImageOps.exif_transpose(opened)
            # Pillow clips 16-bit grays where it should scale them.
            picture = (upright.point(lambda gray: gray / 257) if upright.mode == "I;16" else upright).convert("RGBA")
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError, EOFError, struct.error):
        raise InputError("this is not a picture that can be read. Save the logo as PNG or JPEG") from None
    picture.thumbnail((side, side), Image.Resampling.LANCZOS)
    picture.info.clear()
    picture.save(buffer := BytesIO(), "PNG")
    return buffer.getvalue()
