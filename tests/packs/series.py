"""Workspaces and packs for the tests of packs."""

from pathlib import Path

import pytest

import studio
from studio.cli import main
from studio.packs.reading import read_pack
from studio.workspace import Workspace
from tests.workspace.samples import day, monday

FROZEN = Path(__file__).parents[1] / "fixtures" / "packs-1"
GAMES = ("beamzag", "reflection")


def approved(folder, boards):
    """A workspace with these `(board, date)` pairs approved, whatever their weekdays."""
    workspace = Workspace.create(folder, boards[0][0].game)
    for entry in workspace.add_all(boards):
        workspace.approve(entry.name, "For a test")
    return workspace


def small_boards(count):
    return [monday(2 + index % 3, 1 + index // 3) for index in range(count)]


def small_series(folder, count=5, first=0):
    return approved(folder, [(board, day(first + index)) for index, board in enumerate(small_boards(count))])


def frozen_days(game):
    return read_pack(FROZEN / f"{game}.json").puzzles


def frozen_series(folder, game):
    return approved(folder, [(each.board.with_answer(each.answer), each.date) for each in frozen_days(game)])


def exported(workspace, name, **options):
    return studio.export(workspace.folder.parent / name, workspace.folder, **options)


def run(capsys, command):
    """A command's status, output and errors."""
    with pytest.raises(SystemExit) as stop:
        main(command.split())
    return stop.value.code, *capsys.readouterr()
