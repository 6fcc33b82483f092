from types import SimpleNamespace

import pytest

from studio.cli import main
from studio.match.rules import Phase
from studio.ui.match import serving
from studio.ui.server.address import keep_address, kept_address, new_address


def test_a_match_keeps_its_address_until_it_is_over(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path / "runtime"))
    monkeypatch.setenv(serving.VARIABLE, "")
    asked = []

    def serve_app(notebook, arguments, address, listening):
        asked.append(address)
        listening(address._replace(port=9001))  # as when the usual port is taken

    monkeypatch.setattr(serving, "serve_app", serve_app)
    for phase in (Phase.LOBBY, Phase.SOLVING, Phase.OVER):
        match = SimpleNamespace(snapshot=lambda phase=phase: SimpleNamespace(phase=phase))
        monkeypatch.setattr(serving, "open_match", lambda *_, match=match: match)
        serving.serve_match(tmp_path / "boards", False, None, False)
    first, again, after = asked
    assert again == (first.token, 9001) and after.token != first.token
    assert not any(first.token.encode() in file.read_bytes() for file in tmp_path.glob("boards/**/*") if file.is_file())


@pytest.mark.parametrize(("flags", "address"), [([], "127.0.0.1"), (["--lan"], "0.0.0.0")])
def test_only_the_flag_opens_the_server_up(tmp_path, monkeypatch, capsys, flags, address):
    launches = []
    monkeypatch.setattr("voila.app.Voila.launch_instance", lambda argv: launches.append(argv))
    monkeypatch.setenv(serving.VARIABLE, "")
    with pytest.raises(SystemExit, match="0"):
        main(["match", "--boards", str(tmp_path), "--port", "8899", "--no-browser", *flags])
    [[notebook, *arguments]] = launches
    assert notebook.endswith("match.ipynb")
    assert [word for word in arguments if "ip=" in word or "port=" in word] == [f"--Voila.ip={address}", "--port=8899"]
    assert ("people you trust" in capsys.readouterr().err) == bool(flags)


def test_an_address_of_format_1_is_read_and_a_damaged_one_is_passed_over(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path))
    keep_address(tmp_path, new_address())
    [file] = tmp_path.iterdir()
    for text, kept in (('{"format": 1, "token": "abc", "port": 9001}', ("abc", 9001)), ('{"format": 1, "tok', None)):
        file.write_text(text)
        assert kept_address(tmp_path) == kept
