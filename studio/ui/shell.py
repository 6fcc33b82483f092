"""The one studio that every notebook shows: a header, and a screen under it."""

import atexit
import sys
import threading
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import count
from os import PathLike
from pathlib import Path

from markupsafe import Markup

from studio.core.errors import InputError, Refused, StudioError
from studio.core.fields import word
from studio.core.scene import Sprite
from studio.core.watch import compiling
from studio.files.writing import safe_name
from studio.games import GAMES
from studio.ui.kit.controls import button, chip, field, select, short_form, tabs
from studio.ui.kit.frame import Frame
from studio.ui.kit.html import act, h
from studio.ui.kit.icons import icon
from studio.ui.kit.panel import Panel, box, reveal
from studio.ui.kit.pictures import sprite
from studio.ui.place import Place, reopened_at
from studio.ui.screen import AppContext, Navigation, Screen
from studio.workspace.discovery import default_folder, neighbours
from studio.workspace.migrations.difficulty_model import refit_is_due, upgrade_notice
from studio.workspace.workspace import Workspace

# Each is the class `<Name>Screen` of `studio.ui.<name>.screen`, imported when first opened. The value is its icon.
SCREENS = {"design": "edit", "calendar": "calendar", "analysis": "chart", "play": "play", "export": "download"}
_SECONDS_BETWEEN_LOOKS = 1.0
_BOOKMARKS_A_LOOK = 5
_NEW = "+"
_FIRST_RUN = "The solvers are being compiled. Only the first run waits for this."


class Studio:
    def __init__(self, folder: Path) -> None:
        self.frame = Frame(on_theme=self._refresh)
        self._header = Panel(self.frame.guard, "header")
        self._holder = box("holder column")
        self.frame.hold(self._header, self._holder)
        self.screens: dict[str, Screen] = {}
        self.current = ""
        self._compiling, self._place = False, Place()
        self._refitted: set[Path] = set()  # the workspaces whose fit has been tried again since this started
        self._closed = threading.Event()
        self._settle_in(Workspace(folder))
        threading.Thread(target=self._watch_outside, daemon=True).start()

    def go(self, name: str, visit: Navigation | None = None) -> None:
        name = name if self._offers(name) else "design"
        if name != self.current:
            self.frame.dismiss()  # what it said, and offered, was about the screen that is being left
            self._leave()
        self.current = name
        self.frame.close_dialog()
        self._show_header()
        for each, screen in self.screens.items():
            reveal(screen.widget, each == name)
        if name not in self.screens:
            self.screens[name] = _screen_class(name)(self.context)
            self._holder.children = [screen.widget for screen in self.screens.values()]
        self.screens[name].in_view = True
        self.screens[name].enter(visit or Navigation())
        self._tell_of_upgrade(self.context.workspace)

    def _tell_of_upgrade(self, workspace: Workspace) -> None:
        """Say that the difficulty model is new, and make an adopted fit again for it in the background."""
        if text := upgrade_notice(workspace.folder, self._state.settings):
            self.frame.say(text, "info", lasting=True)
        if workspace.folder not in self._refitted and refit_is_due(workspace.folder, self._state):
            from studio.results.fit.refitting import refit

            def tell(outcome: str) -> None:
                self.frame.say(f"{text}\n{outcome}".strip(), "info", lasting=True)

            with suppress(Refused):  # another job is running, so it waits for the next change of screen
                self.frame.task("Fitting the new model to your plays", partial(refit, workspace), tell)
                self._refitted.add(workspace.folder)

    def resume(self, place: Place, otherwise: str) -> None:
        """Open where a page last was. It can name only a workspace that the header offers."""
        if place.workspace in self._neighbours and place.workspace != str(self.context.workspace.folder):
            with suppress(StudioError, OSError):
                self._settle_in(Workspace(place.workspace))
        self.go(place.screen if place.screen in SCREENS else otherwise)
        if (place.workspace, place.screen) == (str(self.context.workspace.folder), self.current):
            self.screens[self.current].resume(Navigation(place.name or None, place.day, page=place.page))
        self._note_place()

    def _place_now(self) -> Place:
        mark = screen.bookmark() if (screen := self.screens.get(self.current)) else Navigation()
        return Place(str(self.context.workspace.folder), self.current, mark.page, mark.name or "", str(mark.date or ""))

    def _note_place(self) -> None:
        if self._place_now() != self._place:
            self._show_header()

    def _offers(self, screen: str) -> bool:
        return screen != "play" or self._state.settings.game.can_play

    def close(self) -> None:
        self._closed.set()
        self.secure()
        self._close_screens()

    def _leave(self) -> None:
        if screen := self.screens.get(self.current):
            screen.in_view = False
            screen.leave()

    def secure(self) -> None:
        for screen in self.screens.values():
            screen.secure()

    def _close_screens(self) -> None:
        self.frame.dismiss()
        self._leave()
        self._holder.children = []
        while self.screens:
            self.screens.popitem()[1].close()

    def load_ahead(self) -> None:
        """Import the other screens in the background, since pandas and matplotlib take a second or two."""

        def load() -> None:
            for name in SCREENS:
                while not self._closed.wait(_SECONDS_BETWEEN_LOOKS) and compiling.is_set():
                    pass
                _screen_class(name)

        threading.Thread(target=load, daemon=True).start()

    def _settle_in(self, workspace: Workspace) -> None:
        self._state, self._lost = workspace.state(), ""
        self._neighbours = {
            str(each.folder): f"{each.game.title} · {each.label}" for each in neighbours(workspace.folder)
        }
        self._neighbours.setdefault(str(workspace.folder), f"{workspace.game.title} · {workspace.folder.name}")
        self.context = AppContext(self.frame, workspace, self.go)

    def _refresh(self) -> None:
        self._show_header()
        if self.current in self.screens:
            self.screens[self.current].refresh()

    def _watch_outside(self) -> None:
        for tick in count(1):
            if self._closed.wait(_SECONDS_BETWEEN_LOOKS / _BOOKMARKS_A_LOOK):
                return
            self.frame.guard(self._note_place)
            if tick % _BOOKMARKS_A_LOOK == 0:
                self._look_outside()

    def _look_outside(self) -> None:
        """Notice what commands, text editors and other notebooks do to the folder."""
        context, state, lost = self.context, self._state, ""
        try:
            state = context.workspace.state()
        except (StudioError, OSError) as error:
            lost = str(error)
        if (compiling.is_set(), lost) != (self._compiling, self._lost):
            self._compiling, self._lost = compiling.is_set(), lost
            self.frame.guard(self._show_header)
        if state is not self._state and context is self.context:
            self._state = state
            self.frame.guard(self._refresh)

    def _show_header(self) -> None:
        places = [
            ([icon(mark), name.title()], name == self.current, act(self.go, name))
            for name, mark in SCREENS.items()
            if self._offers(name)
        ]
        choices = self._neighbours | {_NEW: "New workspace…"}
        self._place = self._place_now()
        self._header.show(
            h(
                "div.brand",
                sprite(Sprite.GEM, self.frame.palette),
                h("span", "Puzzle Studio"),
                data_place=str(self._place),
            ),
            h("nav", tabs("Screens", places)),
            h("div.grow"),
            self._compiling and h("span.compiling", chip("Compiling", "info", "clock"), title=_FIRST_RUN),
            self._alarm(),
            select("Workspace", choices, str(self.context.workspace.folder), self.switch, title="Workspace"),
        )

    def _alarm(self) -> Markup | None:
        if not (fault := self._lost or self._state.fault or self._state.unfinished):
            return None
        label = "The folder cannot be read" if self._lost else "A series file cannot be read"
        return button(label, act(self.frame.say, fault, "bad"), icon="warning", kind="danger", title=fault)

    def switch(self, folder: str) -> None:
        if folder == _NEW:
            return self._offer_new()
        if self.frame.busy:
            raise Refused("A job is still running in this workspace. Wait for it, or cancel it.")
        try:
            self.secure()
        except StudioError as error:
            return self._warn_of_loss(folder, error)
        self._move_to(folder)

    def _warn_of_loss(self, folder: str, error: StudioError) -> None:
        choices = [
            button("Leave without them", act(self._move_to, folder), kind="danger"),
            button("Stay", self.frame.close_dialog, kind="primary", autofocus=True),
        ]
        advice = "To take an edited board with you, use Copy on the editor's Details tab, and paste it there."
        self.frame.dialog("Unsaved edits cannot be kept", h("p", str(error)), h("p", advice), h("div.actions", choices))

    def _move_to(self, folder: str) -> None:
        workspace = Workspace(folder)
        workspace.state()  # one that cannot be read must not close this one
        self._close_screens()
        self._settle_in(workspace)
        self.go(self.current)

    def _offer_new(self) -> None:
        games = {name: game.title for name, game in GAMES.items()}
        form = short_form(
            "Create",
            self._create,
            h("p.muted", "A workspace is a folder that holds one daily series of one game."),
            field("Name", h("input.input", name="name", required=True, autofocus=True)),
            field("Game", select("Game", games, self.context.workspace.game.name, None, name="game")),
        )
        self.frame.dialog("New workspace", form)

    def _create(self, form: dict[str, str]) -> None:
        top = min(map(Path, self._neighbours), key=lambda folder: len(folder.parts))
        folder = top.parent / safe_name(form["name"], "workspace")
        if folder.exists():
            raise InputError(f"{folder} is there already. Choose another name.")
        self.switch(str(Workspace.create(folder, form["game"]).folder))


def _screen_class(name: str) -> type[Screen]:
    kind: type[Screen] = getattr(import_module(f"studio.ui.{name}.screen"), f"{name.title()}Screen")
    return kind


_studios: dict[Path, Studio] = {}


def open_studio(name: str, boards: str | PathLike[str] | None = None) -> Studio:
    """Return a folder's studio at a screen. A kernel keeps it, so a reloaded page finds everything as it was."""
    name, folder = word(name, "screen", SCREENS), Path(boards or default_folder()).absolute()
    # Background jobs that are plain Python would otherwise hold up each click for 5 ms at a time.
    sys.setswitchinterval(0.001)
    if folder not in _studios:
        _studios[folder] = new = Studio(folder)
        new.load_ahead()
        atexit.register(new.frame.guard, new.secure)  # a closing page ends its kernel, perhaps just after an edit
    studio, place = _studios[folder], reopened_at()
    if place is None:
        studio.frame.guard(studio.go, name)
    elif not studio.current:
        studio.frame.guard(studio.resume, place, name)
    return studio
