"""The one studio that every notebook shows: a header, and a screen under it."""

import sys
import threading
from importlib import import_module
from os import PathLike
from pathlib import Path

from markupsafe import Markup

from studio.core.errors import InputError, StudioError
from studio.core.fields import word
from studio.core.scene import Sprite
from studio.core.watch import compiling
from studio.files.writing import safe_name
from studio.games import GAMES
from studio.ui.kit.controls import button, chip, field, select, tabs
from studio.ui.kit.frame import Frame
from studio.ui.kit.html import act, h
from studio.ui.kit.icons import icon
from studio.ui.kit.panel import Panel, box, reveal
from studio.ui.kit.pictures import sprite
from studio.ui.screen import Desk, Screen, Visit
from studio.workspace.default import default_folder
from studio.workspace.finding import neighbours
from studio.workspace.workspace import Workspace

# Each is the class `<Name>Screen` of `studio.ui.<name>.screen`, imported when first opened. The value is its icon.
SCREENS = {"design": "edit", "calendar": "calendar", "analysis": "chart", "play": "play", "export": "download"}
_SECONDS_BETWEEN_LOOKS = 1.0
_NEW = "+"


class Studio:
    def __init__(self, folder: Path) -> None:
        self.frame = Frame(on_theme=self._refresh)
        self._header = Panel(self.frame.guard, "header")
        self._holder = box("holder column")
        self.frame.hold(self._header, self._holder)
        self.screens: dict[str, Screen] = {}
        self.current = ""
        self._compiling = False
        self._closed = threading.Event()
        self._settle_in(Workspace(folder))
        threading.Thread(target=self._watch_outside, daemon=True).start()

    def go(self, name: str, visit: Visit | None = None) -> None:
        if name not in self.screens:
            kind = getattr(import_module(f"studio.ui.{name}.screen"), f"{name.title()}Screen")
            self.screens[name] = kind(self.desk)
            self._holder.children = [screen.widget for screen in self.screens.values()]
        if name != self.current and self.current in self.screens:
            self.screens[self.current].leave()
        self.current = name
        self.frame.close_dialog()
        for each, screen in self.screens.items():
            reveal(screen.widget, each == name)
        self._show_header()
        self.screens[name].enter(visit or Visit())

    def close(self) -> None:
        self._closed.set()
        self._close_screens()

    def _close_screens(self) -> None:
        if self.current in self.screens:
            self.screens[self.current].leave()
        self._holder.children = []
        while self.screens:
            self.screens.popitem()[1].close()

    def _settle_in(self, workspace: Workspace) -> None:
        self._state = workspace.state()
        self._neighbours = {
            str(each.folder): f"{each.game.title} · {each.label}" for each in neighbours(workspace.folder)
        }
        self._neighbours.setdefault(str(workspace.folder), f"{workspace.game.title} · {workspace.folder.name}")
        self.desk = Desk(self.frame, workspace, self.go)

    def _refresh(self) -> None:
        self._show_header()
        if self.current in self.screens:
            self.screens[self.current].refresh()

    def _watch_outside(self) -> None:
        """Notice what commands, text editors and other notebooks do to the folder."""
        while not self._closed.wait(_SECONDS_BETWEEN_LOOKS):
            if compiling.is_set() != self._compiling:
                self._compiling = compiling.is_set()
                self.frame.guard(self._show_header)
            try:
                state = self.desk.workspace.state()
            except (StudioError, OSError):  # the next thing that the designer does will say what is wrong
                continue
            if state is not self._state:
                self._state = state
                self.frame.guard(self._refresh)

    def _show_header(self) -> None:
        places = [
            ([icon(mark), name.title()], name == self.current, act(self.go, name)) for name, mark in SCREENS.items()
        ]
        choices = self._neighbours | {_NEW: "New workspace…"}
        self._header.show(
            h("div.brand", sprite(Sprite.GEM, self.frame.palette), "Puzzle Studio"),
            h("nav", tabs("Screens", places)),
            h("div.grow"),
            self._compiling and chip("Compiling. Only the first run waits for this.", "info", "clock"),
            self._settings_fault(),
            select("Workspace", choices, str(self.desk.workspace.folder), act(self.switch), title="Workspace"),
        )

    def _settings_fault(self) -> Markup | None:
        try:
            self._state.sound()
        except StudioError as error:
            return button(
                "Settings cannot be read", act(self.frame.say, str(error), "bad"), icon="warning", kind="danger"
            )
        return None

    def switch(self, folder: str) -> None:
        if folder == _NEW:
            return self._offer_new()
        workspace = Workspace(folder)
        self._close_screens()
        self._settle_in(workspace)
        self.go(self.current)

    def _offer_new(self) -> None:
        games = {name: game.title for name, game in GAMES.items()}
        form = h(
            "form.stack",
            h("p.muted", "A workspace is a folder that holds one daily series of one game."),
            field("Name", h("input.input", name="name", required=True, autofocus=True)),
            field("Game", select("Game", games, self.desk.workspace.game.name, None, name="game")),
            h("div.actions", button("Create", None, kind="primary", type="submit")),
            data_submit=act(self._create),
        )
        self.frame.dialog("New workspace", form)

    def _create(self, form: dict[str, str]) -> None:
        top = min(map(Path, self._neighbours), key=lambda folder: len(folder.parts))
        folder = top.parent / safe_name(form["name"], "workspace")
        if folder.exists():
            raise InputError(f"{folder} is there already. Choose another name.")
        self.switch(str(Workspace.create(folder, form["game"]).folder))


_studios: dict[Path, Studio] = {}


def open_studio(name: str, boards: str | PathLike[str] | None = None) -> Studio:
    """A kernel keeps one studio for each folder, so a reloaded page finds everything as it was left."""
    name, folder = word(name, "screen", SCREENS), Path(boards or default_folder()).absolute()
    # Background jobs that are plain Python would otherwise hold up each click for 5 ms at a time.
    sys.setswitchinterval(0.001)
    if folder not in _studios:
        _studios[folder] = Studio(folder)
    studio = _studios[folder]
    studio.frame.guard(studio.go, name)
    return studio
