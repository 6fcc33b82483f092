"""What the design screen's parts share: the document, what is on view, and what is known of the board."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from studio.core.board import Answer, Board, Piece
from studio.core.game import Change, Request
from studio.core.geometry import Cell
from studio.core.rating import Rating
from studio.core.verdict import Solution, Verdict
from studio.core.watch import Watch
from studio.ui.design import proof
from studio.ui.design.document import Document
from studio.ui.design.editor import EditorModel
from studio.ui.kit.controls import Tone
from studio.ui.kit.jobs import BackgroundResult
from studio.ui.screen import AppContext
from studio.workspace import approval, repeats

T = TypeVar("T")

REPAIRS = "repairs"  # the assistant's first offer, beside the game's own aids
# Slower work waits for a pause in the painting, so that it does not hold up the next click.
_PAUSE = 0.12


class DesignState:
    """Call `changed` after any change: it asks whatever is now unknown, and redraws."""

    def __init__(self, context: AppContext, changed: Callable[[], None]) -> None:
        self.context, self.frame, self.workspace, self.changed = context, context.frame, context.workspace, changed
        self.state = context.workspace.state()
        self.document = Document.first(context.workspace)
        self.tab, self.aid = "assistant", REPAIRS
        self.naming = False  # the Details tab was opened from the title
        self.preset: int | None = None
        self.player_view, self.all_beams, self.overlay = False, False, True
        self.step: int | None = None  # of the walkthrough
        self.rival: int | None = None  # the one chosen for view, -1 for none, or None until the designer chooses
        self.results: list[BackgroundResult] = []
        self.proof: BackgroundResult[Solution] = self.background()
        self.rating: BackgroundResult[Rating] = self.background()
        self.what_if: BackgroundResult[Mapping[Piece, Verdict]] = self.background()
        self.idle: BackgroundResult[list[Cell]] = self.background()
        self.seen: BackgroundResult[list[repeats.Sighting]] = self.background()
        self.offers: BackgroundResult[list[Change]] = self.background()
        self.checks: BackgroundResult[approval.Checks] = self.background()
        self._puzzle: Board | None = None
        self._noticed = self.editor.state  # what the notice on view, if any, is about

    def background(self) -> BackgroundResult[T]:
        self.results.append(result := BackgroundResult[T](self.frame.guard, self.changed))
        return result

    @property
    def editor(self) -> EditorModel:
        return self.document.editor

    @property
    def board(self) -> Board:
        """Without its labels, so that editing them asks nothing again."""
        return self.editor.state.board

    @property
    def verdict(self) -> Verdict | None:
        return self.proof.value.verdict if self.proof.value else None

    @property
    def weekday(self) -> int | None:
        """That of the board's date, or else one that it fits, the chosen preset first."""
        if date := self.document.date:
            return date.weekday()
        fits = self.state.settings.weekdays_of(self.board)
        return self.preset if self.preset in fits or not fits else fits[0]

    @property
    def score(self) -> float | None:
        return self.score_of(self.rating.value) if self.rating.value else None

    def score_of(self, rating: Rating) -> float:
        return self.editor.game.difficulty.model.score(rating.metrics, self.state.settings.weights)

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
        """Whether the what-if overlay applies to the tool in hand."""
        glyphs = self.editor.tool.glyphs
        return bool(glyphs) and glyphs in self.editor.game.assistant.what_if_glyphs and not self.player_view

    def ask(self) -> None:
        board, game, puzzle = self.board, self.editor.game, self.board.puzzle
        if self._noticed is not self.editor.state:
            self._noticed = self.editor.state
            self.frame.retract(self.undo)
        if puzzle != self._puzzle:
            self._puzzle, self.step, self.rival = puzzle, None, None
        self.proof.ask(puzzle, lambda watch: proof.prove(board, watch), 0.03)
        unique = puzzle if self.verdict is Verdict.UNIQUE else None
        proved = self.verdict not in (None, Verdict.UNKNOWN)
        self.rating.ask(unique, lambda watch: game.difficulty.rate(board, watch))
        self.idle.ask(unique, lambda watch: game.assistant.idle(board, watch), _PAUSE)
        wanted = proved and self.overlay and self.judges_cells
        self.what_if.ask(puzzle if wanted else None, lambda watch: game.assistant.what_if(board, watch), _PAUSE / 2)

        entry, workspace = self.document.as_entry(), self.workspace
        situation = (board, entry.name, entry.date, self.state) if proved else None
        self.seen.ask(
            situation, lambda watch: repeats.seen_before(workspace, board, besides=entry.name, watch=watch), 2 * _PAUSE
        )
        self.checks.ask(
            situation if self.tab == "approve" else None, lambda watch: approval.checks(workspace, entry, watch=watch)
        )
        self._ask_for_offers(proved)

    def _ask_for_offers(self, proved: bool) -> None:
        board, locked = self.editor.state
        game, weights, unique = self.editor.game, self.state.settings.weights, self.verdict is Verdict.UNIQUE
        aid = next((aid for aid in game.assistant.aids if aid.name == self.aid), None)
        applies = (proved and not unique) if aid is None else unique or (proved and not aid.needs_unique)
        find = aid.find if aid else game.assistant.repair

        def work(watch: Watch) -> list[Change]:
            return find(board, Request(watch, locked, weights))

        self.offers.ask((board, locked, self.aid) if applies and self.tab == "assistant" else None, work, 2 * _PAUSE)

    def reread(self) -> None:
        """Take in whatever has changed in the workspace."""
        try:
            self.state = self.workspace.state()
            self.document.follow_disk()
        finally:
            self.changed()

    def announce(self, losses: list[str]) -> None:
        """Say what a change of shape has cost, with the way back."""
        if losses:
            more = f", and {len(losses) - 4} more" if len(losses) > 4 else ""
            text = "; ".join(losses[:4])
            self.offer_undo(f"{text[0].upper()}{text[1:]}{more}.", "warn")
        self.changed()

    def offer_undo(self, text: str, tone: Tone = "good") -> None:
        """The notice goes at the next edit, after which its Undo would take back something else."""
        self._noticed = self.editor.state
        self.frame.say(text, tone, ("Undo", self.undo))

    def undo(self) -> None:
        self.editor.undo()
        self.changed()

    def redo(self) -> None:
        self.editor.redo()
        self.changed()

    def open_tab(self, name: str, naming: bool = False) -> None:
        self.tab, self.naming, self.step = name, naming, None
        self.changed()

    def show_player_view(self, on: bool) -> None:
        self.player_view = on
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

    def show_step(self, index: int | None) -> None:
        self.step = index
        self.changed()
