"""From a workspace to a file, or to a refusal that lists everything in the way."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from studio.core.errors import InputError, Refused
from studio.core.watch import Watch
from studio.core.words import counted, did_you_mean, listed
from studio.files.outputs import write_output
from studio.files.system import expand_home
from studio.files.text import prefix_errors
from studio.packs.assembling import collection_pack, daily_pack
from studio.packs.blocks import Blocked, dates_of, refuse_unread_comments, survey, undated_file_warnings
from studio.packs.delivering import deliver_collection, deliver_days, earlier_identity, publication
from studio.packs.formats import FORMATS, Format, format_of, template_format
from studio.packs.pack import PAPERS, Options, Pack
from studio.packs.page_days import fingerprints_before, page_run, page_warnings, past_days
from studio.workspace import Workspace, rules
from studio.workspace.collections import files
from studio.workspace.collections.checks import Level, given_away, levels
from studio.workspace.publishing import refuse_to_publish
from studio.workspace.series.templates import load_template
from studio.workspace.state import State
from studio.workspace.storage.layout import JOURNAL, SERIES

_MOST_CHANGES = 10  # that an export lists


class Exported(NamedTuple):
    path: Path
    pack: Pack
    data: bytes
    warnings: list[str]
    outcome: str  # what the export means for the workspace

    def __str__(self) -> str:
        return f"{self.pack.extent} to {self.path}"


def export(
    workspace: Workspace,
    out: Path,
    start: dt.date | None,
    count: int | None,
    options: Options,
    watch: Watch,
    collection: str | None = None,
) -> Exported:
    """Prove days or a collection, write the pack, and note that it went out unless it is a preview or a playtest.

    The file is written in one step at the very end, so a refusal or a cancel leaves an existing one untouched.
    """
    options = replace(options, paper=re.sub(r"\s|in(ch(es)?)?$", "", options.paper.lower().replace("×", "x")))
    kind = _format(workspace, out := expand_home(out), options)
    if collection is not None:
        if start or count is not None or options.release or options.supporter:
            raise InputError("a collection has no dates, so it takes no --start, --days, --release or --supporter")
        return _export_collection(workspace, out, kind, collection, options, watch)
    if options.give_away:
        raise InputError("--give-away is for a collection. Coming days are asked for with --start and --days")
    state = workspace.state().sound()
    pack, warnings = _proved_days(workspace.folder, state, kind, start, count, options, watch)
    output = kind.write(pack, options, watch)
    watch.check()
    warnings += [*undated_file_warnings(state), *output.warnings]
    if not options.goes_out:
        write_output(out, output.data)
        return Exported(out, pack, output.data, [*warnings, *filter(None, [state.numbering_warning])], _NOT_NOTED)
    days = [publication(day, state.calendar[day.date][0].name) for day in pack.puzzles if day.date]
    warnings += deliver_days(workspace, out, output.data, days, options.release)
    dates = [day.date for day in days]
    warnings += changes_since_export(state, dates)
    return Exported(out, pack, output.data, warnings, _outcome(state, dates, options.release))


def _proved_days(
    folder: Path, state: State, kind: Format, start: dt.date | None, count: int | None, options: Options, watch: Watch
) -> tuple[Pack, list[str]]:
    """Return the pack and warnings about its days. Raises `Blocked` if a day that was asked for cannot go out."""
    is_daily_page = kind.public and not options.playtest
    dates = page_run(state, start, count, options.supporter) if is_daily_page else dates_of(state, start, count)
    entries, blocks = survey(state, dates, options.playtest)
    if options.goes_out and not blocks:
        refuse_to_publish(state)  # now, and not after the proofs
    pack, failures = daily_pack(folder, state, entries, kind.suited(options), watch, as_played=is_daily_page)
    if blocks or failures:
        raise Blocked(blocks + failures)
    if not is_daily_page:
        return pack, []
    entries, left_out = past_days(state, dates[0], whole_archive=options.supporter and not start)
    past, failures = daily_pack(folder, state, entries, kind.suited(options), watch, as_played=True)
    warnings = page_warnings(state, dates, options)
    if left_out := sorted([*left_out, *(failure.date for failure in failures if failure.date)]):
        which = listed(left_out) if len(left_out) <= _MOST_CHANGES else f"{left_out[0]} to {left_out[-1]}"
        warnings.append(f"The page lacks {counted(len(left_out), 'past day')} that cannot go out: {which}.")
    puzzles = past.puzzles + pack.puzzles
    return pack._replace(puzzles=puzzles, earlier=fingerprints_before(state, puzzles[0].date or dates[0])), warnings


def changes_since_export(state: State, dates: Sequence[dt.date]) -> list[str]:
    """Return a warning for each day on which an earlier pack differs from the calendar, as these dates go out."""
    problems = [problem for date in state.exported if (problem := rules.changed_since_export(state, date))]
    warnings = [
        f"{problem.brief} Replace that pack with this one." if problem.date in dates else problem.text
        for problem in problems[:_MOST_CHANGES]
    ]
    if rest := problems[_MOST_CHANGES:]:
        warnings.append(f"And {len(rest):,} more have changed, from {rest[0].date} to {rest[-1].date}.")
    return warnings


_NOT_NOTED = "It is not noted as having gone out."


def _outcome(state: State, dates: Sequence[dt.date], released: bool) -> str:
    if released or not (new := [date for date in dates if not state.is_published(date)]):
        return "Its days are published."
    if not (come := sum(date <= state.today for date in new)):
        return "Each day will count as published when its date comes."
    rest = ", and each coming day will when its date comes" if come < len(new) else ""
    return f"{counted(come, 'day')} up to today now {'counts' if come == 1 else 'count'} as published{rest}."


def _export_collection(
    workspace: Workspace, out: Path, kind: Format, name: str, options: Options, watch: Watch
) -> Exported:
    if not kind.collections:
        others = listed((extension for extension, other in FORMATS.items() if other.collections), "or")
        raise InputError(f"{out}: a {kind.name} pack holds days, and a collection has none. Use {others}")
    state, file = workspace.state().sound(), files.load(workspace.folder, name)
    found = levels(state, file.collection, options.playtest)
    if not options.playtest:
        refuse_unread_comments(state)
    _require_consent(found, options)
    pack, blocks = collection_pack(workspace.folder, state, file, found, kind.suited(options), watch)
    if blocks:
        raise Blocked(blocks, "board")
    pack = pack._replace(identity=earlier_identity(workspace, file.name, pack) or pack.identity)
    output = kind.write(pack, options, watch)
    watch.check()
    warnings = [level.describe(level.warning) for level in found if level.warning]
    empty = [number for number, section in enumerate(pack.sections, 1) if not section.boards]
    warnings += [*(f"Section {number} has no boards, and was left out." for number in empty), *output.warnings]
    if not options.goes_out:
        write_output(out, output.data)
        return Exported(out, pack, output.data, warnings, _NOT_NOTED)
    # A board may have been scheduled during the proofs.
    _require_consent(levels(workspace.state(), file.collection), options)
    allowed = [pack.puzzles[level.number - 1] for level in given_away(found)]
    warnings += deliver_collection(workspace, out, output.data, pack, allowed, file.name)
    return Exported(out, pack, output.data, warnings, "Its boards are noted as having gone out.")


def _require_consent(found: Sequence[Level], options: Options) -> None:
    if options.goes_out and not options.give_away and (coming := given_away(found)):
        lines = [
            f"Nothing was exported, because the collection would give away {counted(len(coming), 'coming day')}:",
            *(level.describe(level.warning) for level in coming if level.warning),
            "Take those boards out, wait until their days have come, or agree to it with --give-away.",
        ]
        raise Refused("\n".join(lines))


def _format(workspace: Workspace, out: Path, options: Options) -> Format:
    """Return the format of the file, once the request is seen to make sense."""
    if options.template:
        kind = template_format(load_template(workspace.folder, options.template), out.suffix)
    else:
        with prefix_errors(out):
            kind = format_of(out)
    if any(out.resolve().is_relative_to((workspace.folder / name).resolve()) for name in (SERIES, JOURNAL)) or (
        out.suffix.lower() == ".toml" and out.resolve().parent == workspace.folder.resolve()
    ):
        raise InputError(f"{out}: that place holds the workspace's own records. Write the pack elsewhere")
    if (options.playtest or options.supporter) and "playtest" not in kind.options:
        raise InputError(f"{out}: --playtest and --supporter are for the playable page, whose name ends in .html")
    if options.playtest and options.release:
        raise InputError("a playtest may hold drafts, so it cannot be released. Leave out --playtest or --release")
    if options.preview and options.release:
        raise InputError("a preview does not go out, so it cannot be released. Leave out --preview or --release")
    if options.hints and not options.answers:
        raise InputError("hints give pieces of the answer away. Leave out --hints or --no-answers")
    if options.hints and not kind.suited(options).hints:
        raise InputError(f"{out}: a {kind.name} pack has no place for hints. Leave out --hints")
    if options.paper not in PAPERS:
        raise InputError(f'paper: "{options.paper:.40}" is not known. {did_you_mean(options.paper, PAPERS)}')
    if not options.seconds >= 0:
        raise InputError(f"seconds is {options.seconds}; it must be at least 0")
    return kind
