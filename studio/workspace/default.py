"""Which workspace a notebook means when it names none."""

import os
from pathlib import Path

VARIABLE = "STUDIO_BOARDS"  # set by `studio` for its kernels


def default_folder() -> Path:
    """The one that the studio was started on, or else `boards`, here or beside the `notebooks` folder."""
    if named := os.environ.get(VARIABLE):
        return Path(named)
    here = Path.cwd()
    return (here.parent if here.name == "notebooks" and not (here / "boards").is_dir() else here) / "boards"
