"""The page that `studio match` serves to each player."""

import ipywidgets

from studio.core.scene import Sprite
from studio.ui.kit.frame import Frame
from studio.ui.kit.html import h
from studio.ui.kit.panel import Panel, box
from studio.ui.kit.pictures import sprite
from studio.ui.match.screen import MatchScreen
from studio.workspace import Workspace
from studio.workspace.discovery import default_folder


def page() -> ipywidgets.Widget:
    frame = Frame(on_theme=lambda: screen.refresh())
    screen, header = MatchScreen(frame, Workspace(default_folder())), Panel(frame.guard, "header")
    header.show(h("div.brand", sprite(Sprite.GEM, frame.palette), f"{screen.game.title} match"))
    frame.hold(header, box("screen", screen.widget))
    return frame.widget
