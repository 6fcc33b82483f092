"""The manual's examples run, its links and paths lead somewhere, and it documents the public names as they are."""

import ast
import inspect
import json
import re
import shutil
import sys
import tomllib
from importlib import import_module
from pathlib import Path
from types import ModuleType

import pytest
import typer.main

import studio
from scripts.pictures.__main__ import NAMES as PICTURED
from studio.analysis.findings import KINDS
from studio.cli.app import _commands
from studio.core.rating import Step
from studio.files.text import MB
from studio.games import GAMES
from studio.results.reading.roles import ALL_MEANINGS, ROLES
from studio.ui import shell
from studio.ui.wording import STATUS_LOOKS
from studio.workspace.collections import files
from studio.workspace.problems import Kind
from studio.workspace.series.plan_file import read_periods
from studio.workspace.series.settings import read_settings
from studio.workspace.storage.events import Act
from tests.ui.pressing import press, sees

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)


def read(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language):
    return [text for kind, text in FENCED.findall(read(page)) if kind == language]


def prose(page):
    return FENCED.sub("", read(page))


def spans(text):
    return re.findall(r"`([^`\n]+)`", text)


def rows(page):
    """Return the other cells of each table row, by each name that its first cell sets as code."""
    table = [line.strip("| ").split(" | ") for line in prose(page).splitlines() if line.startswith("| ")]
    return {name: rest for first, *rest in table for name in spans(first)}


def each_page(pages=PAGES):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.relative_to(ROOT).as_posix())


def pages_with(language):
    return each_page([page for page in PAGES if blocks(page, language)])


@pytest.fixture
def boards(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("STUDIO_BOARDS", raising=False)
    return shutil.copytree(ROOT / "boards", tmp_path / "boards")


@pages_with("python")
def test_python_examples_run(page, boards):
    exec("\n".join(blocks(page, "python")), {})


@pages_with("toml")
def test_toml_examples_are_read(page):
    for text in blocks(page, "toml"):
        values = tomllib.loads(text)
        if "grid" in values:
            assert studio.solve(studio.loads(text)).verdict == "unique"
        elif "periods" in values:
            assert read_periods(text, GAMES["beamzag"], studio.load)
        elif "sections" in values:
            assert files.parse(text).boards
        else:
            assert read_settings(text).game.name == values["game"]


def test_the_sample_pack_and_logs_are_read(boards):
    pack, log = blocks(DOCS / "formats.md", "json")
    [event] = blocks(DOCS / "page.md", "json")
    for name, text in {"pack.json": pack, "log.json": log, "events.jsonl": json.dumps(json.loads(event))}.items():
        Path(name).write_text(text, encoding="utf-8")
    assert studio.verify("pack.json") == []
    series = studio.Workspace.create("series")
    series.add(studio.load(boards / "worked-example.toml"), "2027-01-04")
    assert [studio.import_plays(name, series).added for name in ("log.json", "events.jsonl")] == [1, 1]


def test_the_sample_screen_lists_drafts_and_opens_one(tmp_path, monkeypatch):
    module = ModuleType("studio.ui.drafts.screen")
    exec(blocks(DOCS / "architecture.md", "python")[0], vars(module))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.setitem(shell.SCREENS, "drafts", "edit")
    workspace = studio.Workspace.create(tmp_path)
    entry = workspace.add(studio.edit(studio.load(ROOT / "boards/worked-example.toml"), title="<Mine>"))
    app = shell.Studio(workspace.folder)
    app.frame.guard(app.go, "drafts")
    sees(app.frame, "<Mine>")
    press(app.frame, "Edit")
    assert (app.current, app.context.editing.name) == ("design", entry.name)
    app.frame.guard(app.close)


def links(page):
    """Return the file and the anchor of each link or picture that stays in the repository."""
    targets = re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose(page))
    targets += [(source, "") for source in re.findall(r'\bsrc(?:set)?="([^"]+)"', prose(page))]
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in targets]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page()
def test_links_lead_to_files_and_headings(page):
    assert not [file for file, _ in links(page) if not file.exists()]
    assert not [f"{file.name}#{anchor}" for file, anchor in links(page) if anchor and anchor not in anchors(file)]


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    assert not set(PAGES[1:]) - {file for file, _ in links(PAGES[0])}
    pictures = {file for file in DOCS.rglob("*") if file.suffix in (".png", ".svg", ".webp")}
    assert pictures and not pictures - {file for page in PAGES for file, _ in links(page)}


@each_page()
def test_the_paths_that_a_page_names_exist(page):
    """Only paths into the source are checked, since the others lie in a user's workspace."""
    folders = "|".join(["studio", "tests", "scripts", "benchmarks", "docs", r"\.ci"])
    if page.name == "architecture.md":
        folders = r"\w+"
    paths = [span for span in spans(prose(page)) if re.fullmatch(rf"({folders})/[\w./-]*|[\w/]+\.(py|js)", span)]

    def exists(path):
        return (ROOT / path).exists() or any((ROOT / "studio").rglob(path.rstrip("/")))

    assert not [path for path in paths if "NAME" not in path and not exists(path)]


def test_the_architecture_names_classes_and_methods_that_exist():
    trees = [ast.parse(read(file)) for file in (ROOT / "studio").rglob("*.py")]
    classes = [node for tree in trees for node in tree.body if isinstance(node, ast.ClassDef)]
    known = {each.name for each in classes}
    known |= {f"{each.name}.{node.name}" for each in classes for node in each.body if isinstance(node, ast.FunctionDef)}
    named = {span for span in spans(prose(DOCS / "architecture.md")) if re.fullmatch(r"[A-Z][a-z]\w+(\.\w+)?", span)}
    assert named and not named - known


def test_the_architecture_names_constants_and_functions_in_the_files_that_hold_them():
    text = prose(DOCS / "architecture.md")
    pairs = re.findall(r"`(\w+)` in `([\w/]+\.py)`", text)
    assert pairs and not [pair for pair in pairs if not re.search(rf"\b{pair[0]}\b", read(ROOT / "studio" / pair[1]))]
    source = "".join(map(read, [*(ROOT / "studio").rglob("*.py"), *(ROOT / "tests/browser").glob("*.py")]))
    assert not [name for name in spans(text) if re.fullmatch("[A-Z_]+", name) and name not in source]


def written_calls():
    """Return the parameters of each call on the API page, by its name. A method's name begins with a dot."""
    calls = (re.fullmatch(r"(?:Workspace(?=\.))?(\.?\w+)\((.*)\)", span) for span in spans(prose(DOCS / "api.md")))
    return {call[1]: call[2] for call in calls if call}


def assert_describes(written, function):
    """Check that written parameters are the function's own. Only options that are given by name may be left out."""
    shown = inspect.signature(eval(f"lambda {written}: None")).parameters
    real = {name: each for name, each in inspect.signature(function).parameters.items() if name != "self"}
    for name, parameter in shown.items():
        if parameter.kind is not parameter.VAR_KEYWORD:
            assert (parameter.kind, parameter.default) == (real[name].kind, real[name].default), (function, name)
    by_position = [name for name, each in real.items() if each.kind < each.KEYWORD_ONLY]
    assert list(shown)[: len(by_position)] == by_position, function


@pytest.mark.parametrize("name", studio.__all__)
def test_each_public_name_is_documented_with_its_parameters(name):
    value = getattr(studio, name)
    if inspect.ismodule(value) or (inspect.isclass(value) and issubclass(value, Exception | str)):
        assert name in spans(prose(DOCS / "api.md"))
    else:
        assert_describes(written_calls()[name], value)


def test_each_documented_call_exists_as_it_is_written():
    owners = studio.Workspace, studio.Watch, type(studio.Play(ROOT / "boards/worked-example.toml"))
    for name, written in written_calls().items():
        if name.startswith("."):
            [owner] = [each for each in owners if hasattr(each, name[1:])]
            assert_describes(written, getattr(owner, name[1:]))
        else:
            assert name in studio.__all__


def options_by_command(command=None, name="studio"):
    command = command or typer.main.get_command(_commands())
    found = {name: {flag for parameter in command.params for flag in parameter.opts if flag.startswith("--")}}
    for word, inner in getattr(command, "commands", {}).items():
        found |= options_by_command(inner, f"{name} {word}")
    return found


def command_lines(page):
    """Return the command and the options of each line that a page gives to type."""
    lines = [line for _, text in FENCED.findall(read(page)) for line in re.sub(r"\n +\[", " [", text).splitlines()]
    pattern = r" *(?:uv run )?(studio(?: plays)?(?: [a-z]+)?)(?![\w./])([^#]*)"
    matches = (re.match(pattern, line) for line in [*lines, *spans(prose(page))])
    return [(match[1], set(re.findall(r"--[a-z-]+", match[2]))) for match in matches if match]


def test_every_command_is_documented_with_all_its_options():
    written = command_lines(DOCS / "api.md")
    for name, options in options_by_command().items():
        if name != "studio plays":  # which only groups others
            assert any(name == command and options - {"--boards", "--json"} <= shown for command, shown in written), (
                name
            )


def test_the_commands_that_pages_give_exist():
    """Bare `studio` is left out, since it hands any option on to Jupyter."""
    known = options_by_command()
    written = [(page.name, *line) for page in PAGES for line in command_lines(page) if line[0] != "studio"]
    assert written and not [line for line in written if line[1] not in known or line[2] - known[line[1]]]


def test_the_tables_list_every_column_and_role(boards):
    metrics = GAMES["beamzag"].difficulty.model.metrics
    columns = set(studio.table([studio.load(boards / "worked-example.toml")])) - {*metrics, "board"}
    assert not columns - set(rows(DOCS / "analysis.md"))
    assert not set(ROLES) - set(rows(DOCS / "results.md"))
    metrics = {re.sub("^steps_.*", "steps_RUNG", name) for name in GAMES["reflection"].difficulty.model.metrics}
    assert not metrics - set(rows(DOCS / "reflection.md"))


def labels(page):
    """Return the second cell of each row in the tables that have a column for what the screen says."""
    tables = re.findall(r"^\| \w+ \| On screen \|.*\n((?:\|.*\n)+)", prose(page), re.MULTILINE)
    return dict(re.findall(r"^\| `(\w+)` \| (.+?) \|", "".join(tables), re.MULTILINE))


def test_each_problem_finding_and_status_is_listed_under_its_label():
    only_of_packs = {Kind.DRAFT, Kind.INTENDED, Kind.NUMBER, Kind.UNPUBLISHED}
    assert labels(DOCS / "team.md") == {kind: kind.label for kind in set(Kind) - {*KINDS, *only_of_packs}}
    assert labels(DOCS / "analysis.md") == {kind: kind.label for kind in KINDS}
    assert labels(DOCS / "calendar.md") == {status: looks[0] for status, looks in STATUS_LOOKS.items()}
    assert set(labels(DOCS / "design.md")) == set(studio.Verdict)


def test_each_act_and_meaning_is_listed():
    assert not set(Act) - set(spans(rows(DOCS / "formats.md")["activity/"][-1]))
    assert not set(ALL_MEANINGS) - {span.partition("=")[0] for span in spans(prose(DOCS / "results.md"))}


def test_the_limits_are_those_of_the_code():
    def number(module, name, unit=1):
        return f"{getattr(import_module(f'studio.{module}'), name) / unit:,.0f}"

    limits = {
        "A board": [
            f"{number('core.geometry', 'SMALLEST_SIDE')} to {number('core.geometry', 'LARGEST_SIDE')};",
            f"{number('games.beamzag.board', 'LARGEST_TRAY')} mirrors",
            f"{number('games.reflection.pieces', 'LARGEST_STOCK')} pieces",
            f"{number('files.boards', 'LARGEST_FILE', MB)} MB",
        ],
        "Settings; a plan": [f"{number('workspace.series.plan_file', 'MOST_PERIODS')} periods"],
        "An upload": [f"{number('ui.kit.panel', 'UPLOAD_LIMIT', 10**6)} MB"],
        "A pack": [f"{number('packs.pack', 'MOST_DAYS')} days"],
        "A JSON or CSV pack": [f"{number('packs.pack', 'LARGEST_TEXT', MB)} MB"],
        "A ZIP pack": [
            f"{number('packs.formats.zip_pack', 'LARGEST', MB)} MB",
            f"{number('packs.formats.zip_pack', 'MOST_FILES')} files",
        ],
        "A template": [f"{number('packs.formats.template_pack', 'SECONDS')} s "],
        "A collection": [
            f"{number('workspace.collections.collection', 'MOST_BOARDS')} boards",
            f"{number('workspace.collections.collection', 'MOST_SECTIONS')} sections",
        ],
        "Results as CSV or JSON Lines": [f"{number('results.sources', 'LARGEST_TABLE', MB)} MB"],
        "Other results": [f"{number('results.sources', 'LARGEST_LOG', MB)} MB"],
        "Results in one file": [f"{number('results.reading.table', 'MOST_PLAYS')} plays"],
    }
    written = dict(re.findall(r"^\| (.+?) \| (.+) \|$", prose(DOCS / "formats.md"), re.MULTILINE))
    assert not [(what, limit) for what in limits for limit in limits[what] if f" {limit}" not in f" {written[what]}"]


@pytest.mark.parametrize("kind", ["Rung", "Metric"])
def test_the_changelog_leads_from_names_that_are_gone_to_names_that_exist(kind):
    model = GAMES["beamzag"].difficulty.model
    known = set(model.rungs) if kind == "Rung" else {*model.metrics, *inspect.signature(Step).parameters}
    [table] = re.findall(rf"^\| {kind} \| Use \|\n.*\n((?:\|.*\n)+)", read(ROOT / "CHANGELOG.md"), re.MULTILINE)
    for gone, replacement in (row.strip("| ").split(" | ") for row in table.splitlines()):
        assert known.isdisjoint(spans(gone)) and known.issuperset(spans(replacement)), gone


@each_page()
def test_what_a_page_sets_in_bold_is_written_on_screen(page, screen_texts):
    """A whole sentence in bold is only stressed."""
    elsewhere = {"Fr", "Left-right", "Assistant", "Gems too", "Reword the hint", "⋯", "Run", "Run All Cells"}
    bold = re.findall(r"\*\*(.+?)\*\*", prose(page))
    names = {name for text in bold if not text[0].islower() and text[-1] != "." for name in text.split(" › ")}
    missing = [name for name in names - elsewhere if not re.search(rf"[\"'>]{re.escape(name)}(?![a-z])", screen_texts)]
    assert not missing


@pytest.fixture(scope="module")
def screen_texts():
    files = (file for file in (ROOT / "studio").rglob("*") if file.suffix in (".py", ".js", ".html"))
    return "".join(map(read, files))


@pytest.mark.parametrize("game", GAMES)
def test_each_deduction_and_motif_is_drawn_under_its_label(game):
    model, text = GAMES[game].difficulty.model, read(DOCS / "guides/deductions.md")
    drawn = {name: label for label, name in re.findall(rf"!\[(.+?)\]\(\S+/{game}-(\w+)\.svg\)", text)}
    assert drawn == {**model.rungs, **{name: motif.label for name, motif in model.motifs.items()}}


def test_the_picture_script_knows_every_guide():
    assert set(PICTURED) == {page.stem for page in (DOCS / "guides").glob("*.md")}
