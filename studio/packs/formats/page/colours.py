"""The page's colours for a theme, adjusted so that its text and the publisher's logo can be read."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image
from PIL.ImageColor import getrgb

from studio.drawing.contrast import contrast, is_light
from studio.drawing.palette import DARK, LIGHT, Palette

# The least contrast that WCAG 2.2 AA allows.
_FOR_TEXT, _FOR_PICTURES = 4.5, 3.0
_LOGO_SAMPLE = (48, 48)  # pixels
_MOST_LOST = 0.2  # the share of a logo that may melt into the header


def css_variables(palette: Palette, accent: str, logo: bytes | None) -> str:
    """Return the declarations of the colours that `page.css` takes from the theme."""
    text = {"accent": accent or palette.accent, "good": palette.good, "warn": palette.warn, "numbers": palette.numbers}
    colours = {name: _contrasting(colour, (palette.floor, palette.ground), _FOR_TEXT) for name, colour in text.items()}
    colours |= {"ground": palette.ground, "floor": palette.floor, "rule": palette.rule}
    colours["grid"] = _contrasting(palette.rule, (palette.floor,), _FOR_PICTURES)
    colours["behind-logo"] = _behind(logo, palette) if logo else palette.floor
    return " ".join(f"--{name}: {colour};" for name, colour in colours.items())


def _contrasting(colour: str, backgrounds: Sequence[str], least: float) -> str:
    """Return the colour, made darker or lighter only as far as this contrast with each background needs."""
    parts = list(getrgb(colour)[:3])
    extreme = 0 if is_light(getrgb(backgrounds[0])) else 255
    while min(contrast(parts, getrgb(background)) for background in backgrounds) < least:
        parts = [round(part + (extreme - part) / 16) for part in parts]
    return "#{:02x}{:02x}{:02x}".format(*parts)


def _behind(logo: bytes, palette: Palette) -> str:
    """Return the colour to put behind the logo: the header's own, unless the logo would not show on that."""
    with Image.open(BytesIO(logo)) as picture:
        sample = picture.convert("RGBA").resize(_LOGO_SAMPLE, Image.Resampling.NEAREST).tobytes()
    pixels = [sample[at : at + 4] for at in range(0, len(sample), 4)]
    inked = [pixel for pixel in pixels if pixel[3] > 127]

    def lost(background: str) -> int:
        return sum(contrast(pixel, getrgb(background)) < _FOR_PICTURES for pixel in inked)

    if len(inked) == len(pixels):  # it brings its own background
        return palette.floor
    other = LIGHT if palette is DARK else DARK
    suitable = [floor for floor in (palette.floor, other.floor) if lost(floor) <= _MOST_LOST * len(inked)]
    # A logo of mixed colours suits neither, and was most likely drawn for white.
    return suitable[0] if suitable else LIGHT.floor
