"""A server's port and token, kept so that its open pages outlive a restart."""

import json
import secrets
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from jupyter_core.paths import jupyter_runtime_dir, secure_write

from studio.core.board import digest

FORMAT = 1


class Address(NamedTuple):
    token: str
    port: int = 8866


def new_address() -> Address:
    return Address(secrets.token_hex(24))


def kept_address(folder: Path) -> Address | None:
    with suppress(OSError, ValueError, TypeError, KeyError):
        kept = json.loads(_path(folder).read_bytes())
        if kept["format"] == FORMAT and kept["token"]:
            return Address(str(kept["token"]), int(kept["port"]))
    return None


def keep_address(folder: Path, address: Address) -> None:
    with suppress(OSError):  # then a restart gives a new address, and the pages say so
        _path(folder).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with secure_write(str(_path(folder))) as file:
            json.dump({"format": FORMAT, **address._asdict()}, file)


def _path(folder: Path) -> Path:
    """Return the file that keeps an address. It lies with Jupyter's own secrets, since a workspace is shared."""
    return Path(jupyter_runtime_dir(), f"studio-match-{digest(ascii(str(folder.resolve())))}.json")
