"""The checks that a board must pass to be approved."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from studio.core.board import Board
from studio.core.recipe import WEEKDAYS
from studio.core.verdict import Verdict
from studio.core.watch import Watch
from studio.files.filing import Filing
from studio.games import game_of
from studio.workspace import facts, repeats
from studio.workspace.entry import Entry, Status, approval_of
from studio.workspace.state import State

if TYPE_CHECKING:
    from studio.workspace.workspace import Workspace

SECONDS_TO_PROVE = 60.0
_BATCH = 200  # approvals are written this many at a time, so that a stopped run keeps what it finished

_VERDICTS = {
    Verdict.UNIQUE: "It has exactly one answer, which uses the whole {supply}.",
    Verdict.NONE: "It has no answer.",
    Verdict.SHORTCUT: "It has a shortcut: an answer that leaves a {piece} in the {supply}.",
    Verdict.MULTIPLE: "It has more than one answer.",
    Verdict.UNKNOWN: "Its proof did not finish in time.",
}


class Check(NamedTuple):
    name: str  # readable, unique, intended, weekday, date, repeat, route or band
    passed: bool
    text: str
    blocking: bool = True  # one that is not only warns


class CheckResult(NamedTuple):
    entry: Entry  # as it is afterwards
    failures: list[str]  # empty if it is approved


def verdict_sentence(board: Board, verdict: Verdict) -> str:
    return _VERDICTS[verdict].format(piece=game_of(board).piece, supply=game_of(board).supply)


def checks(
    workspace: "Workspace", entry: Entry, exception: str | None = None, *, watch: Watch | None = None
) -> list[Check]:
    """What approval would say, with the warnings. It draws on cached facts, which approval itself never does."""
    if not entry.board:
        return [_unreadable(entry)]
    state, known = workspace.state(), facts.facts(workspace, entry.board, watch=watch)
    found = [*_of_board(entry.board, known.verdict), *_of_place(state, entry, entry.board, exception, ())]
    if entry.date and known.route:
        near = repeats.route_returns(workspace, entry, known.route, watch)
        text = f"Its route is also that of {near[0].mention}." if near else "Its route is not used within 26 weeks."
        found.append(Check("route", not near, text, blocking=False))
    if entry.date and known.score is not None:
        found.append(_band(state, entry.date, known.score))
    return found


def _band(state: State, date: dt.date, score: float) -> Check:
    band = state.settings.recipe(date).band
    where = "within" if band.holds(score) else "below" if score < band.low else "above"
    text = f"Its score, {score:.1f}, is {where} {WEEKDAYS[date.weekday()]}'s band of {band.low:g} to {band.high:g}."
    return Check("band", band.holds(score), text, blocking=False)


def _of_board(board: Board, verdict: Verdict) -> Iterator[Check]:
    unique, sentence = verdict is Verdict.UNIQUE, verdict_sentence(board, verdict)
    yield Check("unique", unique, sentence if unique else f"{sentence} The verdict is {verdict}, not unique.")
    if board.intended and unique:
        why, pieces = game_of(board).rules.why_not(board), f"{game_of(board).piece}s"
        text = f"The intended {pieces} are not the answer. {why}" if why else f"The intended {pieces} are the answer."
        yield Check("intended", not why, text)


def _of_place(
    state: State, entry: Entry, board: Board, exception: str | None, just_approved: Sequence[Entry]
) -> Iterator[Check]:
    """The checks that depend on the board's date and on the other boards."""
    if date := entry.date:
        misfit, excuse = state.settings.misfit(board, date), _exception(entry, exception)
        if misfit and excuse:
            yield Check("weekday", True, f"{misfit} An exception is recorded: {excuse}")
        elif misfit:
            yield Check("weekday", False, f"{misfit} Change it, move it, or record an exception.")
        else:
            yield Check("weekday", True, f"It fits a {WEEKDAYS[date.weekday()]}.")
        if date in state.record and not entry.publication:
            yield Check("date", False, f"Another puzzle was published on {date}. Withdraw that day first.")
        elif other := _approved_other(state.calendar.get(date, ()), entry, just_approved):
            yield Check("date", False, f"{other.name} is already approved for {date}.")
    twin = _approved_other(state.alike.get(board.identity, ()), entry, just_approved)
    past = state.published_as(board)
    seen = twin.mention if twin else f"the board published on {past.date}" if past else ""
    text = f"It repeats {seen}, perhaps turned or flipped." if seen else "It repeats no approved board."
    yield Check("repeat", not seen, text)


def _approved_other(others: Iterable[Entry], entry: Entry, just_approved: Sequence[Entry]) -> Entry | None:
    return next((o for o in others if o.name != entry.name and (o.approved or o in just_approved)), None)


def _exception(entry: Entry, exception: str | None) -> str:
    return entry.exception if exception is None else exception.strip()


def approve_all(
    workspace: "Workspace",
    entries: Sequence[Entry],
    exception: str | None = None,
    *,
    seconds: float | None = SECONDS_TO_PROVE,
    watch: Watch | None = None,
) -> list[CheckResult]:
    """Approve each entry that passes every check, proving it afresh within `seconds`."""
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
        outcomes += _approve_proved(workspace, proofs, exception)
    return outcomes


def _approve_proved(
    workspace: "Workspace", proofs: list[tuple[Entry, Verdict]], exception: str | None
) -> list[CheckResult]:
    outcomes = []
    approved: list[Entry] = []
    with workspace.changing() as changes:
        for proved, verdict in proofs:
            entry, board = changes.state.named.get(proved.name), proved.board
            if not board:
                outcomes.append(CheckResult(proved, [_unreadable(proved).text]))
                continue
            if not entry or entry.board != board:
                outcomes.append(CheckResult(entry or proved, ["The file changed meanwhile. Look at it again."]))
                continue
            found = [*_of_board(board, verdict), *_of_place(changes.state, entry, board, exception, approved)]
            failures = [check.text for check in found if not check.passed]
            if not failures and entry.status is not Status.PUBLISHED:
                approved.append(entry)
                filing = Filing(entry.date, "approved", approval_of(board, entry.date))
                entry = changes.refile(entry, filing._replace(exception=_exception(entry, exception)))
            outcomes.append(CheckResult(entry, failures))
    return outcomes


def _unreadable(entry: Entry) -> Check:
    return Check("readable", False, f"The file cannot be read: {entry.fault}")
