"""From a workspace to a file, or to a refusal that lists every day in the way."""

import datetime as dt
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from studio.core.errors import InputError, Refused
from studio.core.rating import Step
from studio.core.watch import Watch
from studio.core.words import counted, likely
from studio.files.text import naming
from studio.files.writing import write_atomic
from studio.packs.blocks import Blocked, dates_of, survey, unplaced
from studio.packs.formats import Format, format_of
from studio.packs.pack import PAPERS, Day, Options, shown_labels
from studio.packs.proof import disproved, prove, rate_in_time, step_of
from studio.workspace import Entry, Workspace
from studio.workspace.facts import Facts, facts_of
from studio.workspace.problems import Problem
from studio.workspace.publishing import releasing
from studio.workspace.state import State
from studio.workspace.storage.layout import JOURNAL, SERIES


class Exported(NamedTuple):
    path: Path
    days: list[Day]
    data: bytes
    warnings: list[str]

    def __str__(self) -> str:
        first, last = self.days[0], self.days[-1]
        run = f"{first.date} to {last.date}, numbers {first.number} to {last.number}"
        return f"{counted(len(self.days), 'day')} ({run if first is not last else first.date}) to {self.path}"


def export(
    workspace: Workspace, out: Path, start: dt.date | None, count: int | None, options: Options, watch: Watch
) -> Exported:
    """The file is written in one step at the very end, so a refusal or a cancel leaves an existing one untouched."""
    with naming(out):
        kind = format_of(out)
    _check_request(workspace, out, kind, options)
    state = workspace.state().sound()
    entries, blocks = survey(state, dates_of(state, start, count), options.playtest)
    # For a difficulty alone, a rating that is cached will do.
    rated = {} if kind.hints else facts_of(workspace, entries, compute=False)
    days, failures = proved_days(state, entries, options.seconds, watch, rated)
    if blocks or failures:
        raise Blocked(blocks + failures)
    output = kind.write(days, options, watch)
    watch.check()
    published = ((entry, day.difficulty or 0.0) for entry, day in zip(entries, days, strict=True))
    with releasing(workspace, published) if options.release else nullcontext():
        write_atomic(out, output.data)
    return Exported(out, days, output.data, [*unplaced(state), *filter(None, [state.shift]), *output.warnings])


def _check_request(workspace: Workspace, out: Path, kind: Format, options: Options) -> None:
    if any(out.resolve().is_relative_to((workspace.folder / name).resolve()) for name in (SERIES, JOURNAL)):
        raise InputError(f"{out}: that place holds the workspace's own records. Write the pack elsewhere")
    if (options.playtest or options.supporter) and "playtest" not in kind.options:
        raise InputError(f"{out}: --playtest and --supporter are for the tester page, whose name ends in .html")
    if options.playtest and options.release:
        raise InputError("a playtest may hold drafts, so it cannot be released. Leave out --playtest or --release")
    if options.paper not in PAPERS:
        raise InputError(f'paper: "{options.paper:.40}" is not known. {likely(options.paper, PAPERS)}')
    if not options.seconds >= 0:
        raise InputError(f"seconds is {options.seconds}; it must be at least 0")


def proved_days(
    state: State, entries: Sequence[Entry], seconds: float, watch: Watch, rated: Mapping[str, Facts] | None = None
) -> tuple[list[Day], list[Problem]]:
    """A day for each scheduled entry that passes both proofs, and a block for each that does not."""
    days, blocks = [], []
    for index, entry in enumerate(entries):
        assert entry.date
        step = step_of(watch, f"Proving {entry.date}, day {index + 1:,} of {len(entries):,}", index / len(entries))
        try:
            days.append(_day(state, entry, entry.date, seconds, step, (rated or {}).get(entry.name)))
        except Refused as refusal:
            blocks.append(disproved(entry.name, refusal).on(entry.date))
    return days, blocks


def _day(state: State, entry: Entry, date: dt.date, seconds: float, watch: Watch, known: Facts | None) -> Day:
    board, game = entry.readable().board, state.settings.game
    answer = prove(board, seconds, watch)
    steps: Sequence[Step] = ()
    if not (metrics := known and known.metrics):
        rating = rate_in_time(board, seconds, watch)
        metrics, steps = rating.metrics, rating.steps
    score = game.difficulty.model.score(metrics, state.settings.weights)
    difficulty = entry.publication.difficulty if entry.publication else score
    puzzle = board.puzzle.labelled(shown_labels(board.labels))
    return Day(date, state.number(date), puzzle, answer, game.rules.par(answer), difficulty, steps)
