"""Commands for packs and pictures: export, import, verify and picture."""

from pathlib import Path
from typing import Annotated

import typer

from studio.cli.common import DEFAULT_BOARDS, UNFIT, Boards, complain, find_entry, open_workspace, say, watching
from studio.core.words import counted
from studio.files.dates import read_date
from studio.packs.pack import SECONDS_TO_PROVE, Options

commands = typer.Typer()

PackFile = Annotated[Path, typer.Argument(metavar="PACK", help="A .json, .csv or .zip pack.")]
Seconds = Annotated[float, typer.Option(min=0, metavar="S", help="The time limit for each proof of a board.")]
NoAnswers = Annotated[bool, typer.Option("--no-answers", help="Leave out whatever gives an answer away.")]


@commands.command()
def export(
    out: Annotated[Path, typer.Option(metavar="FILE", help="A .json, .csv, .pdf, .zip or .html file.")],
    start: Annotated[str | None, typer.Option(metavar="DATE", help="By default, the first day to go out.")] = None,
    days: Annotated[int | None, typer.Option(metavar="N", help="By default, all; for .html, to tomorrow.")] = None,
    collection: Annotated[str | None, typer.Option(metavar="NAME", help="A collection, in place of days.")] = None,
    template: Annotated[str, typer.Option(metavar="NAME", help="Lay it out with series/templates/NAME.j2.")] = "",
    no_answers: NoAnswers = False,
    hints: Annotated[bool, typer.Option("--hints", help="For .json, .pdf and .zip: add hints.")] = False,
    release: Annotated[bool, typer.Option("--release", help="Publish the days now, before they come.")] = False,
    preview: Annotated[bool, typer.Option("--preview", help="Do not note it as having gone out.")] = False,
    give_away: Annotated[bool, typer.Option("--give-away", help="Let a collection hold coming days.")] = False,
    paper: Annotated[str, typer.Option(metavar="SIZE", help="For .pdf: a4, letter, a5 or 6x9.")] = Options.paper,
    no_cover: Annotated[bool, typer.Option("--no-cover", help="For a collection's .pdf: the interior only.")] = False,
    supporter: Annotated[bool, typer.Option("--supporter", help="For .html: hold every past board.")] = False,
    playtest: Annotated[bool, typer.Option("--playtest", help="For .html: open every day, with drafts.")] = False,
    seconds: Seconds = SECONDS_TO_PROVE,
    boards: Boards = DEFAULT_BOARDS,
) -> None:
    """Prove every board again, write a pack in the format of the file's extension, and note that it went out."""
    from studio.packs import exporting

    first = None if start is None else read_date(start, "--start")
    options = Options(
        answers=not no_answers,
        release=release,
        seconds=seconds,
        paper=paper,
        cover=not no_cover,
        supporter=supporter,
        playtest=playtest,
        hints=hints,
        preview=preview,
        template=template,
        give_away=give_away,
    )
    with watching() as watch:
        exported = exporting.export(open_workspace(boards), out, first, days, options, watch, collection)
    for warning in exported.warnings:
        complain(f"Warning: {warning}", "yellow")
    say(f"{'Released' if release else 'Exported'} {exported}. {exported.outcome}", "green")


@commands.command("import")
def import_(
    file: PackFile,
    published: Annotated[bool, typer.Option("--published", help="Take every day as published, as it was.")] = False,
    seconds: Seconds = SECONDS_TO_PROVE,
    boards: Boards = DEFAULT_BOARDS,
) -> None:
    """Prove a pack's boards and add those that are new. Nothing is overwritten."""
    from studio.packs.history import import_history
    from studio.packs.importing import import_pack
    from studio.packs.reading import read_pack
    from studio.workspace import Workspace

    pack = read_pack(file)
    workspace = Workspace.create(boards, pack.game.name)
    if published:
        with watching() as watch:
            history = import_history(workspace, pack, seconds, watch)
        for text in (*history.flaws, *history.remarks):
            complain(text, "yellow")
        return say(str(history))
    with watching() as watch:
        imported = import_pack(workspace, pack, seconds, watch)
    for fault in imported.faults:
        complain(fault)
    for remark in imported.remarks:
        complain(remark, "yellow")
    say(str(imported))
    raise typer.Exit(UNFIT if imported.faults else 0)


@commands.command()
def allow(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Boards, by their files or dates.")],
    boards: Boards = DEFAULT_BOARDS,
) -> None:
    """Agree that boards which have gone out in a collection may be daily puzzles too."""
    workspace = open_workspace(boards, *files)
    state = workspace.state()
    workspace.allow(*(find_entry(workspace.folder, state, file) for file in files))
    say(f"Allowed {counted(len(files), 'board')} on a coming day.")


@commands.command()
def verify(file: PackFile, seconds: Seconds = SECONDS_TO_PROVE) -> None:
    """Check a pack's boards, answers, dates, numbers and checksums. It needs no workspace."""
    from studio.packs import verifying
    from studio.packs.reading import read_pack

    pack = read_pack(file)
    with watching() as watch:
        faults = verifying.verify(pack, seconds, watch)
    for fault in faults:
        say(fault, "red")
    first, last = pack.puzzles[0].date, pack.puzzles[-1].date
    days = f"{counted(len(pack.puzzles), 'day')} from {first} to {last}" if first else pack.extent
    if faults:
        complain(f"{file} is not fit: {counted(len(faults), 'fault')} in {days}.")
        raise typer.Exit(UNFIT)
    say(f"{file} is sound: {days}, each proved unique by both solvers.", "green")


@commands.command()
def picture(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A board file.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="A .svg or .png file.")],
    no_answers: NoAnswers = False,
) -> None:
    """Draw one board, with its intended answer, as SVG or PNG."""
    from studio.files.boards import load
    from studio.files.outputs import write_output
    from studio.files.text import prefix_errors
    from studio.packs.pictures import picture_file

    board = load(file)
    with prefix_errors(out):
        data = picture_file(board, out.suffix.lower(), not no_answers)
    write_output(out, data)
    say(f"Drew {file} as {out}.")
