"""The Versions dialog: two versions of the open board side by side, with what differs and how each is solved."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from markupsafe import Markup

from studio.core.board import Board
from studio.core.errors import Refused
from studio.core.hints import hint_frames
from studio.core.rating import Rating, Step
from studio.core.verdict import Verdict
from studio.core.watch import Progress, Watch
from studio.core.words import counted
from studio.drawing.frames import frame_picture
from studio.games import game_of
from studio.ui.design.document import Document
from studio.ui.design.state import DesignState
from studio.ui.editor import proof
from studio.ui.editor.differences import changed_cells, differences
from studio.ui.kit.controls import button, progress, remark, select
from studio.ui.kit.html import act, h
from studio.ui.kit.jobs import BackgroundResult
from studio.ui.kit.pictures import image, thumbnail
from studio.ui.kit.steps import case_list, crux, step_list
from studio.ui.undoing import announce
from studio.workspace.entry import Entry, voids_approval
from studio.workspace.storage.events import local_time
from studio.workspace.storage.versions import MOST_VERSIONS, Version, damaged_versions, versions


class _Choice(NamedTuple):
    label: str
    board: Board
    version: Version | None  # None for the edits that are not saved


class _SolvePath(NamedTuple):
    verdict: str
    rating: Rating | None  # only of a unique board
    steps: Sequence[Step]  # without a rating, as far as a player gets


@dataclass
class _Side:
    name: str
    path: BackgroundResult[_SolvePath]
    chosen: int = 0
    step: int | None = None  # the one that is drawn on its picture
    case: int = -1


def _solve_path(board: Board, watch: Watch) -> _SolvePath:
    solution = proof.prove(board, watch)
    verdict = proof.verdict_text(board, solution, None).headline
    if solution.verdict is Verdict.UNIQUE:
        rating = proof.rated_in_words(board, watch)
        return _SolvePath(verdict, rating, rating.steps)
    return _SolvePath(verdict, None, tuple(game_of(board).difficulty.reason(board.puzzle, watch)))


def _terms(terms: Mapping[str, str], label: str) -> Markup:
    return h("dl", [[h("dt", name), h("dd", text)] for name, text in terms.items()], aria_label=label)


class VersionsDialog:
    """Compares two versions of a board. `replace` opens another document, after asking about unsaved edits."""

    def __init__(self, design: DesignState, replace: Callable[[Callable[[], Document]], None]) -> None:
        self._design, self._frame, self._replace = design, design.frame, replace
        self._sides = [_Side(name, BackgroundResult(design.frame.guard, self._draw)) for name in ("Left", "Right")]
        self._choices: list[_Choice] = []  # newest first
        self._damage: list[str] = []

    def open(self) -> None:
        """Show the newest version on the right, and the one before it on the left."""
        self._design.reread()
        document = self._design.document
        if not document.entry:
            raise Refused("This board has no file yet. Its versions are kept from its first save.")
        workspace = self._design.workspace
        saved = versions(workspace.folder, workspace.entry(document.entry))
        self._damage = list(damaged_versions(workspace.folder, document.entry.name))
        self._choices = [_Choice("Unsaved edits", document.editor.board, None)] if document.dirty else []
        for index, version in enumerate(saved):
            label = f"Version {len(saved) - index} · {local_time(version.at)}" + ("" if index else " · present")
            self._choices.append(_Choice(label, version.board, version))
        if len(self._choices) < 2:
            text = f"This board has one version so far. Each save keeps another, up to the last {MOST_VERSIONS}."
            return self._frame.say(self._damage[0], "warn") if self._damage else self._frame.say(text, "info")
        for side, chosen in zip(self._sides, (1, 0), strict=True):
            self._select(side, chosen)
        self._draw()

    def _select(self, side: _Side, chosen: int) -> None:
        side.chosen, side.step, board = chosen, None, self._choices[chosen].board
        side.path.ask(board, lambda watch: _solve_path(board, watch))

    def _closed(self) -> None:
        for side in self._sides:
            side.path.forget()

    # Drawing

    def _draw(self) -> None:
        left, right = self._sides
        columns = h("div.versions-sides", self._column(left, right), self._column(right, left))
        body = h("div.stack", remark("warn", self._damage[0]), columns) if self._damage else columns
        self._frame.dialog("Versions", body, wide=True, on_close=self._closed)

    def _column(self, side: _Side, other: _Side) -> Markup:
        labels = {str(index): choice.label for index, choice in enumerate(self._choices)}
        chooser = select(f"{side.name} version", labels, str(side.chosen), act(self._choose, side.name), cls="grow")
        return h(
            "section.versions-side",
            h("div.row", chooser, self._restore_button(side)),
            h("div.versions-board", self._picture(side, other), self._summary(side, other)),
            self._path_heading(side, other),
            h("div.scroll.versions-steps", self._steps(side), id=f"ps-version-{side.name}-{side.chosen}"),
            aria_label=f"{side.name} version",
        )

    def _restore_button(self, side: _Side) -> Markup | None:
        document, version = self._design.document, self._choices[side.chosen].version
        if not (version and (entry := document.entry)):
            return None
        present, why_not = entry.readable().board, ""
        if version.board == present and not document.dirty:
            why_not = "The board is like this now"
        elif entry.publication and voids_approval(present, version.board):
            why_not = "The board is published. Withdraw its day first"
        return button(
            "Restore",
            act(self._restore, entry, version),
            icon="undo",
            disabled=bool(why_not),
            title=why_not or "Save this as the present version. No version is lost",
            aria_label=f"Restore the {side.name.lower()} version",
        )

    def _picture(self, side: _Side, other: _Side) -> Markup:
        board, path, palette = self._choices[side.chosen].board, side.path.value, self._frame.palette
        if path and side.step is not None:
            frames = [frame for frame in hint_frames(path.steps[: side.step + 1]) if frame.step == side.step]
            return image(frame_picture(board, frames[min(side.case + 1, len(frames) - 1)], palette), "thumbnail")
        return thumbnail(board, palette, True, changed_cells(board, self._choices[other.chosen].board))

    def _summary(self, side: _Side, other: _Side) -> Markup:
        """Return a version's verdict and difficulty, and its own half of each difference from the other."""
        path, facts = side.path.value, {}
        if path and path.rating:
            rungs, hardest = self._design.editor.game.difficulty.model.rungs, crux(path.steps)
            facts["Difficulty"] = f"{self._design.settings.score(path.rating.metrics):.1f}"
            facts |= {"Opening": rungs[path.steps[0].rung]} if path.steps else {}
            facts |= {} if hardest is None else {"Crux": f"{rungs[path.steps[hardest].rung]}, step {hardest + 1}"}
        found = differences(self._choices[side.chosen].board, self._choices[other.chosen].board)
        own = {name: text or "–" for name, (text, _) in found.items()}
        return h(
            "div.scroll.versions-summary",
            h("h4", "What differs"),
            _terms(own, "What differs") if own else h("p.muted", "Nothing."),
            path and remark("good" if path.rating else "warn", h("b", path.verdict)),
            _terms(facts, "Rating"),
        )

    def _path_heading(self, side: _Side, other: _Side) -> Markup:
        path, others, words = side.path.value, other.path.value, ""
        if path and path.steps:
            pairs = zip(path.steps, others.steps if others else (), strict=False)
            shared = len(list(takewhile(lambda pair: pair[0].text == pair[1].text, pairs)))
            words = counted(len(path.steps), "step")
            if others and others.steps:
                words += f", different from step {shared + 1}" if path.steps[shared:] else ", all in the other too"
            words += ". Click one to draw it." if side.step is None else ". Click it again for the board."
        return h("div.row", h("h4", "Solve path"), h("span.note.clip", words))

    def _steps(self, side: _Side) -> Markup:
        if side.path.error:
            return remark("info", str(side.path.error))
        if not (path := side.path.value):
            return h("div.late", progress(side.path.progress or Progress("Working out its solve path", None)))
        if not path.steps:
            return h("p.muted", "There is no reasoning to show for this version.")
        at = side.step
        cases = at is not None and case_list(
            path.steps[at].cases, side.case, lambda case: act(self._walk, side.name, at, case)
        )
        return step_list(
            self._design.editor.game.difficulty.model,
            path.steps,
            at,
            lambda index: act(self._walk, side.name, None if index == at else index, -1),
            cases,
            bool(path.rating),
        )

    # What the controls do

    def _side(self, name: str) -> _Side:
        return next(side for side in self._sides if side.name == name)

    def _choose(self, name: str, index: str) -> None:
        self._select(self._side(name), int(index))
        self._draw()

    def _walk(self, name: str, step: int | None, case: int) -> None:
        side = self._side(name)
        side.step, side.case = step, case
        self._draw()

    def _restore(self, entry: Entry, version: Version) -> None:
        design = self._design

        def restore() -> None:
            # The designer may have chosen to save their edits first, and then that is the file to replace.
            done = design.context.planner.restore_version(design.document.entry or entry, version)
            self._frame.close_dialog()
            announce(design.context, done, design.reread)

        def reopened() -> Document:
            restore()
            return Document.of_file(design.workspace, entry.name)

        if design.document.dirty:
            self._replace(reopened)
        else:
            restore()
