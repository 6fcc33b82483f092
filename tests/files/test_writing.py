import errno
import os

import pytest

from studio.core.errors import InputError
from studio.files.writing import safe_name, write_atomic


@pytest.mark.parametrize(("code", "cause"), [(errno.ENOSPC, "the disk is full"), (errno.EROFS, "read-only")])
def test_a_failed_write_says_why_and_leaves_only_the_old_file(tmp_path, monkeypatch, code, cause):
    write_atomic(path := tmp_path / "new" / "pack.json", "old")

    def fail(_):
        raise OSError(code, "no")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(InputError, match=f"pack.json cannot be written: .*{cause}"):
        write_atomic(path, "new")
    assert [(file.name, file.read_text()) for file in path.parent.iterdir()] == [("pack.json", "old")]


def test_a_folder_is_not_written_over(tmp_path):
    with pytest.raises(InputError, match="a folder"):
        write_atomic(tmp_path, "text")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("../a", "a"),
        ("<b>=1+1", "b-1-1"),
        ("$^$", "board"),
        ("NUL", "nul-board"),
        ("鏡 Ünï", "鏡-ünï"),
        ("x" * 999, "x" * 40),
    ],
    ids=range(6),
)
def test_any_title_gives_a_harmless_file_name(text, name):
    assert safe_name(text) == name
