from functools import partial

import pytest

from tests.packs import series


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return partial(series.run, capsys)


@pytest.fixture
def workspace(tmp_path):
    return series.small_series(tmp_path / "boards")
