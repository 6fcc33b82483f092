"""The colours of a board: for a light screen, a dark screen, and paper."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Palette:
    glows: bool
    ground: str
    floor: str
    rule: str
    numbers: str
    ink: str  # outlines of pieces
    beams: tuple[str, str]
    beam_core: str
    gem: tuple[str, str, str]  # light, middle and dark facets
    dark_gem: tuple[str, str, str]
    wall: tuple[str, str, str]  # top, body and mortar
    glass: tuple[str, str]  # face and glint
    frame: str  # round the glass
    metal: str
    hole: str
    warp: str
    green: str
    yellow: str
    gray: str
    clue_text: str
    ghost: str
    accent: str
    good: str
    warn: str
    bad: str


DARK = Palette(
    glows=True,
    ground="#0c1020",
    floor="#171d35",
    rule="#283052",
    numbers="#7f8ab3",
    ink="#070a16",
    beams=("#ff4d79", "#2fd4ff"),
    beam_core="#ffffff",
    gem=("#fff6c9", "#ffd23f", "#f09a12"),
    dark_gem=("#7d86ad", "#59628a", "#414969"),
    wall=("#6b759f", "#4a537a", "#2c3354"),
    glass=("#9ccbf5", "#ffffff"),
    frame="#5f6ea3",
    metal="#566089",
    hole="#020309",
    warp="#b793ff",
    green="#4ade9a",
    yellow="#ffd23f",
    gray="#aab2cc",
    clue_text="#0c1020",
    ghost="#b793ff",
    accent="#8ea2ff",
    good="#4ade9a",
    warn="#ffc15e",
    bad="#ff6b6b",
)

LIGHT = Palette(
    glows=True,
    ground="#e6eaf6",
    floor="#fbfcff",
    rule="#d5dbee",
    numbers="#646e94",
    ink="#262d4d",
    beams=("#f5275f", "#0795d6"),
    beam_core="#fff1f5",
    gem=("#fff4b8", "#ffc91f", "#f08c00"),
    dark_gem=("#eef0f8", "#c3c9de", "#9da5c4"),
    wall=("#77819f", "#535c80", "#363e60"),
    glass=("#9cc8f0", "#ffffff"),
    frame="#333c63",
    metal="#3d4569",
    hole="#11152b",
    warp="#7c4dea",
    green="#54d69b",
    yellow="#ffd23f",
    gray="#b4bbd1",
    clue_text="#161b33",
    ghost="#7c4dea",
    accent="#4557e0",
    good="#0c8a56",
    warn="#b96a00",
    bad="#d62839",
)

# Legible from a black-and-white printer: shape, fill and dash carry every difference.
PRINT = Palette(
    glows=False,
    ground="",
    floor="#ffffff",
    rule="#b0b0b0",
    numbers="#666666",
    ink="#000000",
    beams=("#555555", "#555555"),
    beam_core="",
    gem=("#ffffff", "#e4e4e4", "#bdbdbd"),
    dark_gem=("#ffffff", "#e4e4e4", "#bdbdbd"),
    wall=("#555555", "#444444", "#bbbbbb"),
    glass=("#333333", "#333333"),  # solid, since a hairline round white glass drops out when printed small
    frame="#000000",
    metal="#222222",
    hole="#000000",
    warp="#222222",
    green="#ffffff",
    yellow="#ffffff",
    gray="#d4d4d4",
    clue_text="#000000",
    ghost="#777777",
    accent="#000000",
    good="#000000",
    warn="#000000",
    bad="#000000",
)
