"""The checks that a board must pass to be approved."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from studio.core.board import Board
from studio.core.verdict import Verdict
from studio.core.watch import Watch
from studio.files.filing import Filing
from studio.games import game_of
from studio.workspace import facts, rules
from studio.workspace.entry import Entry, Status, approval_of
from studio.workspace.folder import Folder
from studio.workspace.problems import Kind, Problem
from studio.workspace.rules import verdict_sentence
from studio.workspace.search import repeats
from studio.workspace.state import State
from studio.workspace.storage.events import Act

SECONDS_TO_PROVE = 60.0
_BATCH = 200  # approvals are written this many at a time, so that a stopped run keeps what it finished


@dataclass
class Checks:
    failures: list[Problem] = field(default_factory=list)  # each stops approval
    warnings: list[Problem] = field(default_factory=list)
    passed: list[str] = field(default_factory=list)  # a sentence for each rule that the board keeps

    @property
    def needs_exception(self) -> bool:
        """Whether its weekday is all that stands in the way."""
        return [problem.kind for problem in self.failures] == [Kind.MISFIT]

    def require(self, problem: Problem | None, passed: str) -> None:
        if problem:
            self.failures.append(problem)
        else:
            self.passed.append(passed)

    def advise(self, problem: Problem | None, passed: str) -> None:
        if problem:
            self.warnings.append(problem)
        else:
            self.passed.append(passed)


class CheckResult(NamedTuple):
    entry: Entry  # as it is afterwards
    failures: list[str]  # empty if it is approved


def checks(workspace: Folder, entry: Entry, exception: str | None = None, *, watch: Watch | None = None) -> Checks:
    """Return what approval would say, with warnings. This uses cached facts, which approval itself never does."""
    if not entry.board:
        return Checks([_unreadable(entry)])
    state, known = workspace.state(), facts.facts(workspace, entry.board, watch=watch)
    found = _required(state, entry, known.verdict, exception)
    if objection := state.activity(entry).objection:
        found.warnings.append(Problem(Kind.SENT_BACK, f"{objection} Approving it overrules that."))
    elif entry.status is Status.LAPSED and not found.failures:  # a failure would give the same reason
        found.warnings.append(Problem(Kind.LAPSED, entry.reason))
    if entry.date and known.route:
        near = repeats.route_returns(workspace, entry, known.route, watch)
        returns = Problem(Kind.ROUTE, f"Its route is also that of {near[0].mention}.") if near else None
        found.advise(returns, f"Its route is not used within {rules.REST_WEEKS} weeks.")
    if known.fair is not None and game_of(entry.board).can_explain:
        fine = "It can be solved without a guess." if known.fair else "It needs a guess, which its weekday allows."
        found.advise(rules.guess(state.settings, entry.date, known.fair), fine)
    if entry.date and known.score is not None:
        placed = state.settings, entry.date, known.score
        found.advise(rules.band(*placed), rules.band_sentence(*placed))
        if (asked := state.settings.day_plan(entry.date)).motif or asked.deduction or asked.symmetry:
            found.advise(rules.off_theme(state.settings, entry.date, entry.board, known), "It has its period's theme.")
    return found


def _required(
    state: State, entry: Entry, verdict: Verdict, exception: str | None, just_approved: Collection[str] = ()
) -> Checks:
    def approved(other: Entry) -> bool:
        return other.name != entry.name and (other.approved or other.name in just_approved)

    board = entry.board or entry.readable().board  # the editor asks about a board that is not saved
    found = _of_board(board, verdict)
    if date := entry.date:
        misfit, excuse = rules.misfit(state.settings, board, date), _exception(entry, exception)
        if misfit and excuse:
            found.passed.append(f"{misfit.text} An exception is recorded: {excuse}")
        else:
            misfit = misfit and misfit._replace(text=f"{misfit.text} Change it, move it, or record an exception.")
            found.require(misfit, f"It fits {state.settings.kind_of_day(date)}.")
        if date in state.record and not entry.publication:
            text = f"Another puzzle was published on {date}. Withdraw that day first."
            found.failures.append(Problem(Kind.PUBLISHED, text))
        elif other := next(filter(approved, state.calendar.get(date, ())), None):
            found.failures.append(Problem(Kind.CLASH, f"{other.name} is already approved for {date}."))
    found.require(rules.repeat(state, board, counts=approved), "It repeats no approved board.")
    return found


def _of_board(board: Board, verdict: Verdict) -> Checks:
    sentence, game = verdict_sentence(board, verdict), game_of(board)
    if verdict is not Verdict.UNIQUE:
        return Checks([Problem(Kind.FAULTY, f"{sentence} The verdict is {verdict}, not unique.")])
    found = Checks(passed=[sentence])
    if board.answer:
        why, pieces = game.rules.why_not(board), f"The intended {game.piece}s"
        wrong = Problem(Kind.INTENDED, f"{pieces} are not the answer. {why}") if why else None
        found.require(wrong, f"{pieces} are the answer.")
    return found


def _exception(entry: Entry, exception: str | None) -> str:
    return entry.exception if exception is None else exception.strip()


def approve_all(
    workspace: Folder,
    entries: Sequence[Entry],
    exception: str | None = None,
    *,
    seconds: float | None = SECONDS_TO_PROVE,
    watch: Watch | None = None,
    overrule: bool = False,
) -> list[CheckResult]:
    """Approve each entry that passes every check, proving it afresh within `seconds`.

    A board that has been sent back is left out, unless the designer has singled it out and so may `overrule` that.
    """
    watch, outcomes = watch or Watch(), []
    for start in range(0, len(entries), _BATCH):
        # Proofs can be long, so they are made before the lock is taken.
        proofs: list[tuple[Entry, Verdict]] = []
        for index, entry in enumerate(entries[start : start + _BATCH], start):
            watch.report(f"Proving {entry.name}", index / len(entries))
            board = entry.board
            verdict = game_of(board).solver.solve(board, 2, seconds, watch).verdict if board else Verdict.UNKNOWN
            proofs.append((entry, verdict))
            watch.check()
        outcomes += _approve_proved(workspace, proofs, exception, overrule)
    return outcomes


def _approve_proved(
    workspace: Folder, proofs: list[tuple[Entry, Verdict]], exception: str | None, overrule: bool
) -> list[CheckResult]:
    outcomes = []
    approved: dict[str, Entry] = {}
    with workspace.changing() as changes:
        for proved, verdict in proofs:
            entry, board = changes.state.named.get(proved.name), proved.board
            if not board:
                outcomes.append(CheckResult(proved, [_unreadable(proved).text]))
                continue
            if not entry or entry.board != board:
                outcomes.append(CheckResult(entry or proved, ["The file changed meanwhile. Look at it again."]))
                continue
            if not (overrule or entry.publication) and (objection := changes.state.activity(entry).objection):
                advice = "To overrule that, approve this board by itself, in Review or by name."
                outcomes.append(CheckResult(entry, [f"{objection} {advice}"]))
                continue
            failures = _required(changes.state, entry, verdict, exception, approved).failures
            if not failures and not (entry.publication or entry.unrecorded):
                approved[entry.name] = entry
                filing = Filing(entry.date, "approved", approval_of(board, entry.date))
                entry = changes.refile(entry, filing._replace(exception=_exception(entry, exception)))
                entry = replace(entry, status=Status.APPROVED, reason="")  # the note below closes any request
            outcomes.append(CheckResult(entry, [problem.text for problem in failures]))
        if approved:
            changes.note(Act.APPROVED, list(approved.values()))
    return outcomes


def _unreadable(entry: Entry) -> Problem:
    return Problem(Kind.BROKEN, f"The file cannot be read: {entry.fault}")
