"""The `studio` command. Each module holds a group of commands, and imports its machinery only when one runs."""

from studio.cli.app import main

__all__ = ["main"]
