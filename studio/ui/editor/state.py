"""What the editor's parts share: the model, what is on view, and what is known of the board."""

import datetime as dt
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from studio.core.board import EMPTY, Answer, Board, Piece
from studio.core.game import Change, Request
from studio.core.geometry import Cell
from studio.core.rating import Rating
from studio.core.verdict import Solution, Verdict
from studio.core.watch import Watch
from studio.games import game_of
from studio.games.warming import early_rating
from studio.ui.editor import proof
from studio.ui.editor.model import EditorModel
from studio.ui.kit.controls import Tone
from studio.ui.kit.frame import Frame
from studio.ui.kit.html import Handler
from studio.ui.kit.jobs import BackgroundResult
from studio.workspace.series.settings import Settings

T = TypeVar("T")

REPAIRS, SKETCH = "repairs", "sketch"  # the assistant's first offers, beside the game's own aids
# Slower work waits for a pause in the painting, so that it does not hold up the next click.
PAUSE = 0.12


def _rated(board: Board, watch: Watch) -> Rating:
    """Steps are put into words when first read, which must not hold up a click."""
    rating = early_rating(board, watch) or game_of(board).difficulty.rate(board, watch)
    return replace(rating, steps=tuple(rating.steps))


class EditorState:
    """Call `changed` after any change: it asks whatever is now unknown, and redraws."""

    keep: Handler[Sequence[Board]] | None = None  # saves boards as drafts, where there is a workspace

    def __init__(self, frame: Frame, settings: Settings, editor: EditorModel, changed: Callable[[], None]) -> None:
        self.frame, self.settings, self.editor, self.changed = frame, settings, editor, changed
        self.tab, self.aid = "assistant", REPAIRS
        self.preset: int | None = None
        self.player_view, self.all_beams, self.overlay = False, False, True
        self.step: int | None = None  # of the walkthrough
        self.case = 0  # of that step
        self.rival: int | None = None  # the one chosen for view, -1 for none, or None until the designer chooses
        self.results: list[BackgroundResult[Any]] = []
        self.proof: BackgroundResult[Solution] = self.background()
        self.rating: BackgroundResult[Rating] = self.background()
        self.what_if: BackgroundResult[Mapping[Piece, Verdict]] = self.background()
        self.idle: BackgroundResult[list[Cell]] = self.background()
        self.offers: BackgroundResult[list[Change]] = self.background()
        self._puzzle: Board | None = None
        self._noticed = editor.snapshot  # what the notice on view, if any, is about
        self._notice = ""

    def background(self) -> BackgroundResult[T]:
        self.results.append(result := BackgroundResult[T](self.frame.guard, self.changed))
        return result

    @property
    def board(self) -> Board:
        """Without its labels, so that editing them asks nothing again."""
        return self.editor.snapshot.board

    @property
    def verdict(self) -> Verdict | None:
        return self.proof.value.verdict if self.proof.value else None

    @property
    def proved(self) -> bool:
        return self.verdict not in (None, Verdict.UNKNOWN)

    @property
    def date(self) -> dt.date | None:
        return None

    @property
    def repeats(self) -> tuple[Tone, str] | None:
        """A remark on where the workspace has this board or its route already."""
        return None

    @property
    def idle_clues(self) -> tuple[Cell, ...]:
        """A locked one is there by choice, so it is not pointed out."""
        return tuple(cell for cell in self.idle.value or () if cell not in self.editor.snapshot.locked)

    @property
    def pointed(self) -> tuple[Cell, ...]:
        """Cells that a comment points at."""
        return ()

    def tab_caption(self, name: str) -> object:
        return name.title()

    @property
    def weekday(self) -> int | None:
        """That of the board's date, or else one that it fits, the chosen preset first."""
        if self.date:
            return self.date.weekday()
        fits = self.settings.weekdays_of(self.board)
        return self.preset if self.preset in fits or not fits else fits[0]

    @property
    def score(self) -> float | None:
        return self.score_of(self.rating.value) if self.rating.value else None

    def score_of(self, rating: Rating) -> float:
        return self.settings.score(rating.metrics)

    @property
    def rivals(self) -> list[Answer]:
        return proof.rivals(self.board, self.proof.value) if self.proof.value else []

    @property
    def ghost(self) -> Answer | None:
        """Unasked, a rival shows only beside a finished route: it would be in the way of laying one."""
        rivals = self.rivals
        if not rivals or self.player_view or self.rival == -1:
            return None
        if self.rival is not None:
            return rivals[self.rival % len(rivals)]
        return rivals[0] if self.editor.game.rules.why_not(self.board) is None else None

    @property
    def judges_cells(self) -> bool:
        """Whether the what-if overlay applies: it judges one cell at a time, painted by the tool in hand."""
        editor, glyphs = self.editor, self.editor.tool.glyphs
        alone = not editor.pattern or not set(glyphs) & set(editor.symmetric_glyphs + ".")
        sketching = self.tab == "assistant" and self.aid == SKETCH
        applies = bool(glyphs) and glyphs in EMPTY + editor.game.assistant.clue_glyphs
        return applies and alone and not (self.player_view or sketching)

    def request(self) -> Callable[[Watch], Request]:
        """What the assistant must respect, fixed as it is now."""
        _, cells, fixtures = self.editor.snapshot
        request = Request(Watch(), cells, self.settings.weights, fixtures)
        return lambda watch: replace(request, watch=watch)

    def ask(self) -> None:
        board, game, puzzle = self.board, self.editor.game, self.board.puzzle
        if self._noticed is not self.editor.snapshot:
            self._noticed = self.editor.snapshot
            self.frame.retract(self._undo_noticed)
        if puzzle != self._puzzle:
            self._puzzle, self.step, self.rival = puzzle, None, None
        self.proof.ask(puzzle, lambda watch: proof.prove(board, watch), 0.03)
        unique = puzzle if self.verdict is Verdict.UNIQUE else None
        self.rating.ask(unique, lambda watch: _rated(board, watch))
        self.idle.ask(unique, lambda watch: game.assistant.idle(board, watch), PAUSE)
        wanted = self.proved and self.overlay and self.judges_cells
        self.what_if.ask(puzzle if wanted else None, lambda watch: game.assistant.what_if(board, watch), PAUSE / 2)

        aid = next((aid for aid in game.assistant.aids if aid.name == self.aid), None)
        find, request = aid.find if aid else game.assistant.repair, self.request()
        applies = (unique or not aid.needs_unique) if aid else self.aid == REPAIRS and not unique
        key = (self.editor.snapshot, self.aid) if self.proved and applies and self.tab == "assistant" else None
        self.offers.ask(key, lambda watch: find(board, request(watch)), 2 * PAUSE)

    def apply(self, board: Board, text: str) -> None:
        self.editor.apply(board)
        self.offer_undo(text)
        self.changed()

    def announce(self, losses: list[str]) -> None:
        """Say what a change of shape has cost, with the way back."""
        if losses:
            more = f", and {len(losses) - 4} more" if len(losses) > 4 else ""
            text = "; ".join(losses[:4])
            self.offer_undo(f"{text[0].upper()}{text[1:]}{more}.", "warn")
        self.changed()

    def offer_undo(self, text: str, tone: Tone = "good") -> None:
        """Tell of the edit just made. The notice goes at the next edit, which its Undo would otherwise take back."""
        if self._noticed is self.editor.snapshot:
            return self.frame.say("That changed nothing on the grid.", "info")
        self._noticed, self._notice = self.editor.snapshot, text
        self.frame.say(text, tone, ("Undo", self._undo_noticed))

    def _undo_noticed(self) -> None:
        self.undo()
        self.frame.say(f"Undone: {self._notice}", "info")

    def undo(self) -> None:
        self.editor.undo()
        self.changed()

    def redo(self) -> None:
        self.editor.redo()
        self.changed()

    def open_tab(self, name: str) -> None:
        self.tab, self.step = name, None
        self.changed()

    def show_player_view(self, on: bool) -> None:
        self.player_view, self.step = on, None
        self.changed()

    def show_overlay(self, on: bool) -> None:
        self.overlay = on
        self.changed()

    def show_all_beams(self, on: bool) -> None:
        self.all_beams = on
        self.changed()

    def show_rival(self, index: int | None) -> None:
        self.rival = index
        self.changed()

    def show_step(self, index: int | None, case: int = 0) -> None:
        self.step, self.case, self.editor.focus = index, case, None
        self.changed()
