"""The table of commands, and how a run begins and ends."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from studio.cli.common import DEFAULT_BOARDS, INTERRUPTED, Boards, complain, exit_status
from studio.core.errors import StudioError

# Modules of this package, in the order of `--help`. Each has `commands = typer.Typer()`.
GROUPS = (
    "boards",
    "generate",
    "review",
    "activity",
    "calendar",
    "check",
    "match",
    "packs",
    "analysis",
)

_HELP = """Design, prove, schedule and publish daily puzzles.

With no command, opens the studio in JupyterLab. Any of Jupyter's flags, such as --no-browser or --port 8899, passes
through.
"""
_PASS_THROUGH = {"allow_extra_args": True, "ignore_unknown_options": True}

AsApp = Annotated[bool, typer.Option("--app", help="Show the same screens with the code hidden.")]


def _typer() -> typer.Typer:
    return typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,  # Rich's help pages take longer to import than all the rest takes to run
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )


def _commands() -> typer.Typer:
    app = _typer()

    @app.callback(help=_HELP)
    def root(boards: Boards = DEFAULT_BOARDS, as_app: AsApp = False) -> None:
        pass

    for group in GROUPS:
        app.add_typer(import_module(f"studio.cli.{group}").commands)
    return app


def _opener(commands: typer.Typer) -> typer.Typer:
    """Build the command for a bare `studio`. It stands apart, or Click would take a Jupyter flag for a command."""
    app = _typer()

    @app.command(context_settings=_PASS_THROUGH)
    def open_studio(context: typer.Context, boards: Boards = DEFAULT_BOARDS, as_app: AsApp = False) -> None:
        names = getattr(typer.main.get_command(commands), "commands", {})
        if context.args and context.args[0] in names:
            context.fail(f"Options follow the command, as in: studio {context.args[0]} --boards {boards}")
        from studio.ui.launch import launch

        raise typer.Exit(launch(Path(boards), as_app, list(context.args)))

    return app


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    words = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")  # a title may hold letters that the terminal lacks
    if words == ["--version"]:  # or it would pass through, and give Jupyter's
        from importlib.metadata import version

        print(f"studio {version('puzzle-studio')}")
        sys.exit(0)
    try:
        app = _commands()
        if not words or (words[0].startswith("-") and not {"-h", "--help"} & set(words)):
            app = _opener(app)
        elif arguments is None:
            os.environ["PYTHONSAFEPATH"] = "1"  # or worker processes would import from the current folder
        # Only when it reads the command line itself does Typer expand wildcards, which Windows's shells leave alone.
        app(None if arguments is None else words, prog_name="studio")
    except StudioError as error:
        complain(str(error))
        sys.exit(exit_status(error))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
        sys.exit(1)
    except OSError as error:
        complain(f"{error.filename or 'The system refused'}: {error.strerror or error}")
        sys.exit(2)
    sys.exit(0)
