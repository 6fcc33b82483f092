"""Each run is a process of its own, with a copy of `core` and two tiny modules for a package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import studio.core

KERNEL = """
from studio.core.jit import compiled
from studio.middle import STEP

@compiled
def advance(number):
    return number + STEP
"""
RUN = "from studio.kernel import advance as f; print(f(1), 'loaded' if f.stats.cache_hits else 'compiled')"


def test_a_kernel_is_compiled_again_when_what_it_imports_changes_or_its_file_is_damaged(tmp_path):
    package = tmp_path / "studio"
    shutil.copytree(Path(studio.core.__file__).parent, package / "core")
    modules = {
        "__init__": "",
        "kernel": KERNEL,
        "middle": "from studio import (\n    far,\n)\nSTEP = far.STEP",
        "far": "STEP = 1",
    }
    for name, text in modules.items():
        (package / f"{name}.py").write_text(text)

    def start():
        environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        command = [sys.executable, "-B", "-c", RUN]
        return subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True)

    def said(process):
        return process.communicate()[0].strip()

    assert sorted(map(said, [start(), start()])) == ["2 compiled", "2 loaded"]
    (package / "far.py").write_text("STEP = 5")
    assert said(start()) == "6 compiled"
    for file in tmp_path.glob("cache/kernels/*.nbc"):
        data = bytearray(file.read_bytes())
        data[len(data) // 2] ^= 1
        file.write_bytes(data)
    assert said(start()) == "6 compiled"
    (package / "unrelated.py").write_text("STEP = 9")
    (package / "far.py").touch()
    assert said(start()) == "6 loaded"
