"""How light a colour is, and how well two colours can be told apart. A colour is red, green and blue, from 0 to 255."""

from collections.abc import Sequence

_LIGHT_ENOUGH = 0.25  # the luminance above which dark text reads better than white


def is_light(colour: Sequence[float]) -> bool:
    """Return whether text on this colour should be dark."""
    return _luminance(colour) > _LIGHT_ENOUGH


def contrast(one: Sequence[float], other: Sequence[float]) -> float:
    """Return the contrast ratio of two colours, as WCAG defines it."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Sequence[float]) -> float:
    linear = [part / 3294 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]
