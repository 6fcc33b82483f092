"""What the editor's parts share: the model, what is on view, and what is known of the board."""

import datetime as dt
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from studio.core.board import EMPTY, Answer, Board, Piece
from studio.core.game import Aid, Change, Purpose, Request
from studio.core.geometry import Cell, cells, ports
from studio.core.rating import Rating, Step
from studio.core.recipe import Recipe
from studio.core.verdict import Outlook, Solution, Verdict
from studio.core.watch import Watch
from studio.ui.editor import proof
from studio.ui.editor.differences import name_edit
from studio.ui.editor.model import EditorModel
from studio.ui.kit.controls import Tone
from studio.ui.kit.frame import Frame
from studio.ui.kit.html import Handler
from studio.ui.kit.jobs import BackgroundResult
from studio.workspace.series.settings import Settings

T = TypeVar("T")

REPAIRS, FINISHING = "repairs", "finishing"  # what the Assistant tab can show besides the game's own aids
# Slower work waits for a pause in the painting, so that it does not hold up the next click.
PAUSE = 0.12


class EditorState:
    """The editor's shared state. Call `changed` after any change, to work out what is now unknown and redraw."""

    keep: Handler[Sequence[Board]] | None = None  # saves boards as drafts, where there is a workspace

    def __init__(self, frame: Frame, settings: Settings, editor: EditorModel, changed: Callable[[], None]) -> None:
        self.frame, self.settings, self.editor, self.changed = frame, settings, editor, changed
        self.tab, self.aid = "assistant", REPAIRS
        self.player_view, self.all_beams, self.overlay = False, False, True
        self.step: int | None = None  # of the walkthrough
        self.case = -1  # of that step, or -1 for the step itself
        self.other: int | None = None  # which of the step's alternatives is drawn in its place
        self.resting_on: Cell | None = None  # the cell that the designer is pointing at
        self.rival: int | None = None  # the one chosen for view, -1 for none, or None until the designer chooses
        self.results: list[BackgroundResult[Any]] = []
        self.proof: BackgroundResult[Solution] = self.background()
        self.rating: BackgroundResult[Rating] = self.background()
        self.what_if: BackgroundResult[Mapping[Piece, Outlook]] = self.background()
        self.facts: BackgroundResult[Sequence[Step]] = self.background()
        self.purpose: BackgroundResult[Purpose] = self.background()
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
        """The board without its labels, so that editing them starts no new proof."""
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
        """The cells that a comment points at."""
        return ()

    def tab_caption(self, name: str) -> object:
        return name.title()

    @property
    def weekday(self) -> int | None:
        """The weekday of the board's date, or else one that it fits, the chosen preset first."""
        if self.date:
            return self.date.weekday()
        fits = self.settings.weekdays_of(self.board)
        return self.editor.weekday if self.editor.weekday in fits or not fits else fits[0]

    @property
    def week(self) -> list[Recipe]:
        """The grid and pieces of each weekday. That of the board's own date follows the plan."""
        week = list(self.settings.week)
        if self.date:
            week[self.date.weekday()] = self.settings.day_plan(self.date).shape
        return week

    def recipe(self, weekday: int) -> Recipe:
        """Return a weekday's row with its band, as the plan has it if that is the weekday of the board's date."""
        is_own = self.date and self.date.weekday() == weekday
        return self.settings.recipe(self.date) if self.date and is_own else self.settings.week[weekday]

    def misfits(self, board: Board) -> list[str]:
        """List how a board differs from what this board's date, or else its weekday, asks for."""
        if self.date:
            return self.settings.day_plan(self.date).misfits(board)
        return [] if self.weekday is None else self.settings.misfits(board, self.weekday)

    @property
    def has_no_clues(self) -> bool:
        """True while a player would be given nothing to go on, so that it is too early to speak of faults."""
        board, game = self.board, self.editor.game
        if self.verdict is Verdict.UNIQUE or any(game.editing.port_text(board, port) for port in ports(board.size)):
            return False
        return not board.holding(game.assistant.clue_glyphs or board.GLYPHS.replace(EMPTY, ""))

    @property
    def steps(self) -> Sequence[Step]:
        """The whole way to a unique board's answer, or as far as a player gets on any other board."""
        return self.rating.value.steps if self.rating.value else self.facts.value or ()

    @property
    def chosen_aid(self) -> Aid[Any] | None:
        """The game's aid that the designer chose, for as long as it suits the board."""
        aid = next((aid for aid in self.editor.game.assistant.aids if aid.name == self.aid), None)
        return aid if aid and (self.verdict is Verdict.UNIQUE or not aid.needs_unique) else None

    @property
    def pointable(self) -> list[Cell]:
        """The cells with something to say when pointed at: clues, and those where a click leaves one answer."""
        if self.player_view or self.step is not None:
            return []
        ticked = [cell for cell, outlook in self.outlooks.items() if outlook.verdict is Verdict.UNIQUE]
        return sorted({*self.board.holding(self.editor.game.assistant.clue_glyphs), *ticked})

    @property
    def outlooks(self) -> dict[Cell, Outlook]:
        """What a click on each cell would leave."""
        editor, found = self.editor, self.what_if.value
        if not found:
            return {}
        edits = {cell: (*cell, editor.glyph_for(cell, editor.tool)) for cell in cells(self.board.size)}
        return {cell: found[edit] for cell, edit in edits.items() if edit in found}

    def keeps_route(self, cell: Cell) -> bool:
        """Return False if the laid pieces are an answer now, and would not be after a click on a cell."""
        board, editor = self.board, self.editor
        if editor.game.rules.why_not(board):
            return True
        return not editor.game.rules.why_not(board.painted(cell, editor.glyph_for(cell, editor.tool)))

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
        """The rival to draw. Unless one was chosen, it shows only beside a finished route, and not over reasoning."""
        rivals = self.rivals
        if not rivals or self.player_view or self.rival == -1:
            return None
        if self.rival is not None:
            return rivals[self.rival % len(rivals)]
        in_the_way = self.editor.game.rules.why_not(self.board) or self.tab == "reasoning"
        return None if in_the_way else rivals[0]

    @property
    def judges_cells(self) -> bool:
        """Whether the what-if overlay applies: it judges one cell at a time, painted by the tool in hand."""
        editor, glyphs = self.editor, self.editor.tool.glyphs
        alone = not editor.pattern or not set(glyphs) & set(editor.symmetric_glyphs + ".")
        sketching = self.tab == "assistant" and self.aid == FINISHING
        applies = bool(glyphs) and glyphs in EMPTY + editor.game.assistant.clue_glyphs
        return applies and alone and not (self.player_view or sketching)

    def request(self) -> Callable[[Watch], Request]:
        """Return a maker of requests to the assistant, with the locks and the weights as they are now."""
        _, locked, fixtures = self.editor.snapshot
        request = Request(Watch(), locked, self.settings.weights, fixtures)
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
        self.rating.ask(unique, lambda watch: proof.rated_in_words(board, watch))
        self.idle.ask(unique, lambda watch: game.assistant.idle(board, watch), PAUSE)
        reasons = self.proved and not unique and self.tab == "reasoning"
        self.facts.ask(puzzle if reasons else None, lambda watch: tuple(game.difficulty.reason(puzzle, watch)))
        self._ask_assistant()

    def _ask_assistant(self) -> None:
        board, assistant = self.board, self.editor.game.assistant
        glyphs = self.editor.tool.glyphs.replace(EMPTY, "") + EMPTY  # a click on a tool's own piece lifts it
        key = (board.puzzle, glyphs) if self.proved and self.overlay and self.judges_cells else None
        self.what_if.ask(key, lambda watch: assistant.count_answers(board, glyphs, watch), PAUSE / 2)

        self._ask_purpose()

        aid, request = self.chosen_aid, self.request()
        faulty = self.aid != FINISHING and self.verdict is not Verdict.UNIQUE and not self.has_no_clues
        wanted = self.proved and self.tab == "assistant" and (aid or faulty)
        find = aid.find if aid else assistant.repair
        self.offers.ask(
            (self.editor.snapshot, aid) if wanted else None, lambda watch: find(board, request(watch)), 2 * PAUSE
        )

    def _ask_purpose(self) -> None:
        board, editor = self.board, self.editor
        if self.resting_on and self.resting_on not in self.pointable:
            self.resting_on = None
        if not (cell := self.resting_on):
            self.purpose.forget()
        elif board[cell] in editor.game.assistant.clue_glyphs:
            self.purpose.ask((board, cell), lambda watch: editor.game.assistant.purpose(board, cell, watch))
        else:
            painted = board.painted(cell, editor.glyph_for(cell, editor.tool))
            self.purpose.ask(painted, lambda watch: proof.describe_click(painted, watch))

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
        self.editor.undo()
        self.changed()
        self.frame.say(f"Undone: {self._notice}", "info")

    def undo(self) -> None:
        if self.editor.can_undo:
            after = self.board
            self.editor.undo()
            self._tell("Undone", self.board, after)

    def redo(self) -> None:
        if self.editor.can_redo:
            before = self.board
            self.editor.redo()
            self._tell("Redone", before, self.board)

    def _tell(self, verb: str, before: Board, after: Board) -> None:
        self.changed()
        self.frame.say(f"{verb}: {name_edit(before, after) or 'a change of the locks'}.", "info")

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

    def point_at(self, cell: Cell | None) -> None:
        self.resting_on = cell
        self.changed()

    def show_step(self, index: int | None, case: int = -1, other: int | None = None) -> None:
        self.step, self.case, self.other, self.editor.focus = index, case, other, None
        self.changed()
