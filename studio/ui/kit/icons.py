"""Line icons on a 24-unit square."""

from markupsafe import Markup

from studio.ui.kit.html import h

_PATHS = {
    "calendar": "M4 6h16v14H4zM4 10.5h16M8 3.5v4M16 3.5v4",
    "chart": "M4 4v16h16M8 15l4-5 3 2.5 5-6.5",
    "check": "M5 12.5l4.5 4.5L19 7.5",
    "clock": "M12 3.5a8.5 8.5 0 1 0 .01 0zM12 7.5V12l3 2",
    "close": "M6 6l12 12M18 6L6 18",
    "comment": "M4 5h16v11H11l-4.5 4v-4H4z",
    "copy": "M9 9h11v11H9zM5.5 15H4V4h11v1.5",
    "down": "M6 9.5l6 6 6-6",
    "download": "M12 4v11M7.5 10.5L12 15l4.5-4.5M5 19.5h14",
    "edit": "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
    "eye": "M2.5 12C5 7.5 8 5.5 12 5.5s7 2 9.5 6.5c-2.5 4.5-5.5 6.5-9.5 6.5S5 16.5 2.5 12zM12 9.5a2.5 2.5 0 1 0 .01 0z",
    "flip": "M12 3v18M8.5 7v10H3zM15.5 7v10H21z",
    "flop": "M3 12h18M7 8.5h10V3zM7 15.5h10V21z",
    "folder": "M3.5 5.5h6l2 2.5h9v11h-17z",
    "help": "M12 3a9 9 0 1 0 .01 0zM9.5 9.5c.3-3 5-2.8 5 0 0 2-2.5 2-2.5 4M12 16.8v.2",
    "hint": "M9 17c0-2.5-3-3.5-3-7.5a6 6 0 0 1 12 0c0 4-3 5-3 7.5zM10 20.5h4",
    "left": "M14.5 6l-6 6 6 6",
    "lock": "M5.5 11h13v9h-13zM8 11V8a4 4 0 0 1 8 0v3",
    "minus": "M6 12h12",
    "more": "M5 12h.5M11.75 12h.5M18.5 12h.5",
    "play": "M7.5 5l11 7-11 7z",
    "plus": "M6 12h12M12 6v12",
    "redo": "M15 5l5 5-5 5M20 10H9.5a4.75 4.75 0 0 0 0 9.5H12",
    "right": "M9.5 6l6 6-6 6",
    "save": "M4.5 4.5h12l3 3v12h-15zM8 4.5V9h7V4.5M8 19.5V14h8v5.5",
    "spark": "M11 4l2 6 6 2-6 2-2 6-2-6-6-2 6-2zM19 3v4M17 5h4",
    "star": "M12 3.5l2.6 5.6 6 .7-4.5 4.2 1.2 6L12 17l-5.3 3 1.2-6-4.5-4.2 6-.7z",
    "swap": "M4 8h15M15.5 4.5L19 8l-3.5 3.5M20 16H5M8.5 12.5L5 16l3.5 3.5",
    "trash": "M4.5 7h15M9.5 7V4h5v3M6.5 7l1 13h9l1-13",
    "turn": "M19.5 12a7.5 7.5 0 1 1-2.5-5.6L19.5 9M19.5 4v5h-5",
    "undo": "M9 5l-5 5 5 5M4 10h10.5a4.75 4.75 0 0 1 0 9.5H12",
    "up": "M6 14.5l6-6 6 6",
    "upload": "M12 15V4M7.5 8.5L12 4l4.5 4.5M5 19.5h14",
    "warning": "M12 4l9 16H3zM12 10v4.5M12 17.2v.2",
}


def icon(name: str) -> Markup:
    return h("svg.icon", h("path", d=_PATHS[name]), viewBox="0 0 24 24", aria_hidden=True)
