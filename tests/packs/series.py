"""Workspaces and packs for the tests of packs."""

import json
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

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


def collected(folder, boards, name="book", head='title = "A Book"', per_section=2):
    """A workspace with these boards approved and undated, and a typed collection of them all."""
    workspace = Workspace.create(folder, boards[0].game)
    names = [workspace.approve(workspace.add(board).name).name for board in boards]
    groups = [names[start : start + per_section] for start in range(0, len(names), per_section)]
    sections = (
        f'[[sections]]\ntitle = "Stage {n}"\nboards = {json.dumps(group)}\n' for n, group in enumerate(groups, 1)
    )
    (path := workspace.folder / f"series/collections/{name}.toml").parent.mkdir()
    path.write_text("\n".join([head, *sections]), encoding="utf-8")
    return workspace, names


def picture(size=(60, 20), kind="PNG"):
    Image.new("RGB", size, "#c2410c").save(buffer := BytesIO(), kind)
    return buffer.getvalue()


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
