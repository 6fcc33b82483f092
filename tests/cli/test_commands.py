import json
import os
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest

import studio
from studio.cli import main
from studio.cli.common import _Meter
from studio.core.board import Labels
from studio.core.watch import Progress
from studio.workspace import Workspace
from tests.workspace.samples import EXAMPLE, TUESDAY, day, edit, monday, release


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command in a folder that has three loose board files. Gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    Path("good.toml").write_text(studio.dumps(EXAMPLE))
    Path("[red]two.toml").write_text(studio.dumps(EXAMPLE.painted((4, 3), ".")))
    Path("bad.toml").write_text(studio.dumps(EXAMPLE).replace("/ . * /", "/ . *"))

    def run(command):
        with pytest.raises(SystemExit) as stop:
            main(command.split())
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def workspace(run):
    workspace = Workspace.create("boards")
    workspace.add_all([(monday().labelled(Labels("[/b] \x1b[2J")), day(0)), (TUESDAY, day(1))])
    return workspace


def test_solve_gives_a_line_a_board_and_goes_on_past_a_bad_file(run):
    status, out, err = run("solve bad.toml good.toml [red]two.toml --json")
    good, two = map(json.loads, out.splitlines())
    answers = [[[2, 4, "\\"], [3, 1, "/"], [3, 4, "/"]]]
    assert good == {"file": "good.toml", "verdict": "unique", "count": 1, "complete": True, "answers": answers}
    assert (status, two["verdict"]) == (2, "multiple") and "bad.toml: grid row 3" in err


@pytest.mark.parametrize(
    ("command", "status", "text"),
    [
        ("solve good.toml", 0, "/ . * /"),
        (
            "solve [red]two.toml --limit 0",
            1,
            "[red]two.toml: multiple\n  It has more than one answer. 2 answers in all",
        ),
        ("trace good.toml", 0, "socket"),
        ("trace good.toml --json", 0, '"from": "left 2", "to": "bottom 1"'),
        ("rate good.toml --explain", 0, " 1. "),
        ("--version", 0, "studio "),
    ],
)
def test_results_go_to_standard_output(run, command, status, text):
    code, out, _ = run(command)
    assert code == status and text in out


@pytest.mark.parametrize(
    ("command", "status", "text"),
    [
        ("trace bad.toml", 2, "row 3"),
        ("solve absent.toml", 2, "no such file"),
        ("rate [red]two.toml", 1, "[red]two.toml: "),
        ("check --boards absent", 2, "no such workspace"),
        ("approve", 2, "--all"),
        ("approve good.toml", 2, "not in the workspace"),
        ("move 2027-01-04 2027-01-05", 1, "already has a board"),
        ("move 2027-01-04 01/02/2027", 2, "ambiguous"),
        ("trash 2027-03-01", 2, "has no board"),
        ("withdraw 2027-01-04", 1, "not published"),
        ("solv good.toml", 2, "solv"),
        ("--boards boards check", 2, "Options follow the command"),
    ],
)
def test_refusals_go_to_standard_error(run, workspace, command, status, text):
    code, out, err = run(command)
    assert (code, out) == (status, "") and text in err


def test_rate_gives_the_score_of_the_python_call(run):
    rated = json.loads(run("rate good.toml --json")[1])
    assert (rated["score"], rated["steps"]) == (studio.rate(EXAMPLE).score, list(map(str, studio.rate(EXAMPLE).steps)))


def test_approve_takes_what_passes_and_says_why_the_rest_did_not(run, workspace):
    special = workspace.add(EXAMPLE, day(2))
    status, out, err = run("approve --all")
    assert status == 1 and "Approved 2 of 3" in out and "does not fit a Wednesday" in err
    assert run(f"approve boards/{special.name} --exception Holiday")[0] == 0
    assert all(entry.approved for entry in workspace.entries())
    assert run("approve --all")[:2] == (0, "Nothing awaits approval.\n")


def test_a_file_of_another_workspace_needs_no_boards_option(run, workspace):
    other = Workspace.create("other")
    name = other.add(monday(), day(0)).name
    assert run(f"approve other/{name}")[0] == run(f"move other/{name} 2027-01-11")[0] == 0
    assert (other.entry(name).status, other.entry(name).date) == ("approved", day(7))


def test_check_fails_on_a_fault_or_on_too_few_days(run, workspace):
    run("approve --all")
    assert (run("check")[0], run("check --min-days 3")[0]) == (0, 1)
    first = workspace.entries()[0]
    edit(workspace, first.name, "# .", "# #")
    status, out, _ = run("check --json")
    [problem] = json.loads(out)["problems"]
    assert (status, problem["kind"], problem["dates"], problem["names"]) == (1, "lapsed", ["2027-01-04"], [first.name])


def test_the_calendar_can_be_run_from_the_command_line(run, workspace):
    first, second = workspace.entries()
    release(workspace, [(workspace.approve(first.name), 1)])
    assert run("swap 2027-01-04 2027-01-05")[0] == run("number 2027-01-04 9")[0] == 1
    for command in ("withdraw 2027-01-04", "number 2027-01-04 9", "move 2027-01-04 none"):
        assert run(command)[0] == 0
    assert "lapsed" in run(f"swap {first.name} 2027-01-05")[2]
    for command in (f"reject {second.name} --reason Dull", "trash 2027-01-05"):
        assert run(command)[0] == 0
    assert first.name in run("list --trash")[1] and run(f"restore {first.name}")[0] == 0
    listed = [json.loads(line) for line in run("list --json")[1].splitlines()]
    assert [(row["date"], row["status"]) for row in listed] == [("2027-01-05", "lapsed"), (None, "rejected")]
    assert workspace.number(day(1)) == 10 and "[/b] \ufffd[2J" in run("list")[1]


def test_bare_studio_passes_jupyters_flags_through(run, monkeypatch):
    calls = []
    monkeypatch.setattr("studio.ui.launch.launch", lambda *arguments: calls.append(arguments) or 7)
    assert run("")[0] == run("--no-browser --port 8899 --boards mine --app -y --ServerApp.x=1")[0] == 7
    flags = ["--no-browser", "--port", "8899", "-y", "--ServerApp.x=1"]
    assert calls == [(Path("boards"), False, []), (Path("mine"), True, flags)]


def test_help_imports_nothing_heavy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "studio", "--help"], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "approve" in done.stdout and "typer" in imported
    assert not imported & {"numba", "numpy", "pandas", "matplotlib", "ipywidgets", "filelock", "tomlkit"}


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
def test_ctrl_c_stops_a_long_search_without_a_traceback(run):
    vast = studio.dumps(EXAMPLE.reframed((16, 16), (0, 0))[0]).replace("mirrors = 3", "mirrors = 20")
    Path("vast.toml").write_text(vast)
    command = [sys.executable, "-m", "studio", "solve", "good.toml", "vast.toml", "--limit", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert "unique" in process.stdout.readline()
            process.send_signal(signal.SIGINT)
            _, err = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == 130 and "Traceback" not in err


def test_a_log_gets_progress_only_from_a_job_that_is_slow_in_itself(monkeypatch, capsys):
    meter = _Meter(ExitStack())
    for now, share in ((50, 0), (54, 0), (55, 0.5), (56, 0.9)):
        monkeypatch.setattr("studio.cli.common.time", SimpleNamespace(monotonic=lambda now=now: now))
        meter.show(Progress("Proving", share))
    assert capsys.readouterr().err == "Proving (50%)\n"
