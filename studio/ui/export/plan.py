"""What the Export screen decides, with no widget: which days, where the file goes, and what is in the way."""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from studio.core.errors import InputError, StudioError
from studio.core.watch import Watch
from studio.core.words import day_name
from studio.files.writing import safe_name
from studio.packs.assembling import collection_pack, daily_pack
from studio.packs.blocks import dates_of, survey
from studio.packs.exporting import Exported, changes_since_export, export
from studio.packs.formats import FORMATS, Format, template_format
from studio.packs.formats.template_pack import check_syntax
from studio.packs.pack import Options, Pack
from studio.packs.page_days import oldest_open, page_run, page_warnings
from studio.ui.export.runs import DayRange, quick_runs
from studio.workspace import Entry, Workspace, clock
from studio.workspace.collections.checks import Level, given_away, levels
from studio.workspace.collections.files import CollectionFile
from studio.workspace.problems import Kind, Problem
from studio.workspace.publishing import renumbering
from studio.workspace.series.branding import Branding, read_logo, series_branding
from studio.workspace.series.templates import Template, load_template, template_paths
from studio.workspace.state import State
from studio.workspace.storage.layout import top_workspace

PUZZLES_SHOWN = 6
TEMPLATE = ".j2"

Assemble = Callable[[Options, Watch], tuple[Pack, Sequence[Problem]]]


class ExportCheck(NamedTuple):
    """What an export would meet now, short of proving."""

    ready: Sequence[Entry] = ()
    blocks: Sequence[Problem] = ()
    fault: str = ""  # why it cannot be judged at all
    renumbers: bool = False  # whether the designer has yet to agree to new numbers
    warnings: Sequence[str] = ()
    gives_away: Sequence[str] = ()  # a sentence for each coming day in a collection, to which the designer must agree

    @property
    def clear(self) -> bool:
        return bool(self.ready) and not (self.blocks or self.fault or self.renumbers)


class Subject(NamedTuple):
    """What is to be exported: a run of days, or a collection."""

    check: ExportCheck
    stem: str  # of the file's name
    export: Callable[[Path, Options, Watch], Exported]
    sample: Assemble  # its first few puzzles, for the preview
    sample_key: object  # all that the sample depends on. None if there is nothing to show


@dataclass
class ExportPlan:
    workspace: Workspace
    near: dt.date = field(default_factory=clock.today)
    chosen: DayRange | None = None  # until the designer chooses, the run follows the calendar
    extension: str = ".json"  # that of a format in `FORMATS`, or `TEMPLATE`
    template: str = ""  # the one that is chosen. Until then, the workspace's first stands in
    wanted: Options = field(default_factory=Options)
    of_collection: bool = False
    # What the last export found by proving, by file and revision. It holds for that time limit.
    disproved: dict[tuple[str, str, float], Problem] = field(default_factory=dict)

    def run(self, state: State) -> DayRange | None:
        return self.chosen or next(iter(self.quick_runs(state).values()), None)

    def quick_runs(self, state: State) -> dict[str, DayRange]:
        """Return the runs to offer by name. The daily page starts on the days that players may have now."""
        runs = quick_runs(state, self.near)
        if not (runs and self.is_daily_page):
            return runs
        dates = page_run(state, None, None, supporter=True)
        return {"Open to players": DayRange(dates[0], dates[-1])} | {name: runs[name] for name in ("Week", "Month")}

    @property
    def is_daily_page(self) -> bool:
        return self.format.public and not (self.wanted.playtest or self.of_collection)

    def choose_format(self, extension: str) -> None:
        """Change the format. A run chosen for a server's pack is forgotten for a page, where anyone could read it."""
        was_daily_page, self.extension = self.is_daily_page, extension
        self._forget_run_unless(was_daily_page)

    def choose_option(self, name: str, value: Any) -> None:
        was_daily_page, self.wanted = self.is_daily_page, replace(self.wanted, **{name: value})
        self._forget_run_unless(was_daily_page)

    def _forget_run_unless(self, was_daily_page: bool) -> None:
        if self.is_daily_page and not was_daily_page:
            self.chosen = None

    def move_end(self, state: State, end: str, date: dt.date) -> None:
        """Move `first` or `last`. The other never follows, since a date passes through others as it is typed."""
        self.chosen = self.run(state) or DayRange(date, date)
        self.chosen = self.chosen._replace(first=date) if end == "first" else self.chosen._replace(last=date)

    @property
    def formats(self) -> dict[str, Format]:
        kinds = {name: kind for name, kind in FORMATS.items() if kind.collections or not self.of_collection}
        return kinds | ({TEMPLATE: self._template_format()} if self.templates else {})

    @property
    def templates(self) -> dict[str, Path]:
        return template_paths(self.workspace.folder)

    @property
    def template_name(self) -> str:
        """The template in use, or empty text if the format is another."""
        names = list(self.templates) if self.extension == TEMPLATE else []
        return self.template if self.template in names else next(iter(names), "")

    def _template_format(self) -> Format:
        """Return the chosen template's format. One named like `feed.xml.j2` writes XML, and a plain name JSON."""
        name = self.template_name or next(iter(self.templates))
        try:
            template = load_template(self.workspace.folder, name)
        except InputError:  # the checklist says why
            template = Template(name, self.templates[name], "")
        suffix = Path(name).suffix
        return template_format(template, suffix if suffix[1:].isalpha() else ".json")._replace(name="Template")

    def _template_fault(self) -> str:
        try:
            if self.template_name:
                check_syntax(load_template(self.workspace.folder, self.template_name))
        except InputError as error:
            return str(error)
        return ""

    @property
    def format(self) -> Format:
        return self._template_format() if self.template_name else FORMATS.get(self.extension, FORMATS[".json"])

    def switch_to(self, of_collection: bool) -> None:
        self.of_collection = of_collection
        self.extension = self.extension if self.extension in self.formats else next(iter(self.formats))

    @property
    def offered(self) -> set[str]:
        """The options that make sense in this format, and with each other."""
        names = {"answers", "release", "preview", *self.format.options} - (set() if self.wanted.answers else {"hints"})
        if "playtest" in names and self.wanted.playtest:
            return names - {"release", "supporter", "preview"}
        if self.of_collection:
            return names - {"release", "supporter"}
        return names - ({"cover", "release"} if self.wanted.preview else {"cover"})  # a booklet of days has no cover

    @property
    def options(self) -> Options:
        """The chosen options, without any that the format does not offer."""
        chosen = {name: getattr(self.wanted, name) for name in self.offered}
        return Options(seconds=self.wanted.seconds, template=self.template_name, **chosen)

    def failed_proof(self, entry: Entry) -> Problem | None:
        return self.disproved.get((entry.name, entry.revision, self.wanted.seconds))

    def note_failed_proofs(self, entries: Sequence[Entry], blocks: Sequence[Problem], seconds: float) -> None:
        found = {block.name: block for block in blocks if block.kind in (Kind.UNSOUND, Kind.SLOW)}
        self.disproved = {(e.name, e.revision, seconds): found[e.name] for e in entries if e.name in found}

    def days(self, state: State, run: DayRange) -> Subject:
        check, workspace, folder = self._check(state, run), self.workspace, self.workspace.folder
        first, game = tuple(check.ready[:PUZZLES_SHOWN]), state.settings.game.name
        series = game if folder.name in ("boards", game) else safe_name(folder.name)
        look, fault = _look(folder, Branding())
        # With no start, a supporters' page takes the whole archive.
        start = None if self.is_daily_page and run == self.quick_runs(state).get("Open to players") else run.first
        return Subject(
            check._replace(fault=check.fault or fault or self._template_fault()),
            f"{series}-{'-to-'.join(map(str, dict.fromkeys(run)))}",
            lambda path, options, watch: export(workspace, path, start, run.days, options, watch),
            partial(daily_pack, folder, state, first),
            (first, state.settings, state.origin, look) if first else None,
        )

    def _check(self, state: State, run: DayRange) -> ExportCheck:
        if run.last < run.first:
            return ExportCheck(fault=f"To, {day_name(run.last)}, is before From, {day_name(run.first)}. Change one.")
        options = self.options
        if self.is_daily_page and run.first < oldest_open(state) and not options.supporter:
            since = day_name(oldest_open(state))
            return ExportCheck(fault=f"Days before {since} are for supporters. Start later, or turn on Supporter.")
        try:
            ready, blocks = survey(state.sound(), dates := dates_of(state, run.first, run.days), options.playtest)
        except StudioError as error:
            return ExportCheck(fault=str(error))
        blocks += [block.on(entry.date) for entry in ready if entry.date and (block := self.failed_proof(entry))]
        warnings = page_warnings(state, dates, options) if self.is_daily_page else []
        warnings += changes_since_export(state, dates) if options.goes_out else []
        return ExportCheck(ready, blocks, renumbers=bool(renumbering(state)) and options.goes_out, warnings=warnings)

    def levels(self, state: State, file: CollectionFile) -> list[Level]:
        found = levels(state, file.collection, self.options.playtest)
        return [
            each._replace(fault=each.fault or self.failed_proof(each.entry)) if each.entry else each for each in found
        ]

    def collection(self, state: State, file: CollectionFile, found: Sequence[Level]) -> Subject:
        workspace, folder = self.workspace, self.workspace.folder
        sound = [level for level in found if not level.fault]
        # The preview takes drafts too, so that a book can be seen while it is still being chosen.
        shown = [level._replace(fault=None) for level in found if level.entry and level.entry.board]
        groups = [list(group)[:2] for _, group in groupby(shown, lambda level: level.section)]
        first = tuple(level for group in groups for level in group)[:PUZZLES_SHOWN]
        look, fault = _look(folder, file.collection.branding)
        coming = [
            level.describe(level.warning) for level in given_away(found) if level.warning and self.options.goes_out
        ]
        return Subject(
            ExportCheck(
                [each.entry for each in sound if each.entry],
                [each.fault for each in found if each.fault],
                state.fault or fault or self._template_fault(),
                gives_away=coming,
            ),
            f"{state.settings.game.name}-{safe_name(file.name, 'collection')}",
            lambda path, options, watch: export(workspace, path, None, None, options, watch, file.name),
            partial(collection_pack, folder, state, file, first),
            (first, file, state.settings, look) if first else None,
        )

    def path(self, stem: str) -> Path:
        """Return the pack's path, in `packs` beside the top workspace. Its name tells series, runs and kinds apart."""
        folder, options = self.workspace.folder, self.options
        top = top_workspace(folder)
        kinds = {"playtest": options.playtest, "supporter": options.supporter, "no-answers": not options.answers}
        kinds |= {"interior": not options.cover, "preview": options.preview}
        layout = [safe_name(Path(options.template).stem, "template")] if options.template else []
        words = [stem, *layout, *(name for name, on in kinds.items() if on)]
        extension = template[1] if (template := self.format.template) else self.extension
        return top.parent / "packs" / f"{'-'.join(words)}{extension if extension != TEMPLATE else '.json'}"


def _look(folder: Path, own: Branding) -> tuple[object, str]:
    """Return the branding and logo that a pack would have, or the reason why they cannot be read."""
    try:
        series = series_branding(folder)
        return (series, read_logo(folder, own.within(series).logo)), ""
    except InputError as error:
        return None, str(error)
