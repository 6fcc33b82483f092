"""Compiled kernels on disk.

numba's own cache watches one source file a kernel, so it misses a changed constant in another, and it raises when a
file is damaged. Here a file's name is a hash of all that went into it, so nothing is ever stale, and a file that
does not load is compiled again.
"""

import hashlib
import os
import pickle
import sys
import time
import uuid
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import numba
import numpy
from filelock import FileLock
from numba.core import caching, compiler, compiler_lock, event, serialize

from studio.core.kernel_sources import folder, sources_hash

_UNUSED_SECONDS = 30 * 24 * 3600
# Longer than any kernel takes: a process that holds its turn for this long has been suspended.
_TURN_SECONDS = 120
_LOAD_SECONDS = 0.5  # a turn that lasts longer is a compilation


class KernelCache(caching.NullCache):
    """Stands in for the cache of one numba dispatcher."""

    def __init__(self, function: Callable[..., Any]) -> None:
        code = function.__code__
        self._name = function.__name__
        # Hashed on import, since the files may change under a running studio.
        self._origin = (sources_hash(Path(code.co_filename)), function.__module__, self._name, code.co_firstlineno)

    def _path(self, *details: object, suffix: str) -> Path:
        key = (self._origin, sys.version, numba.__version__, numpy.__version__, numba.config.BOUNDSCHECK, details)
        return folder() / f"{self._name}-{hashlib.sha256(repr(key).encode()).hexdigest()[:24]}{suffix}"

    def load_overload(self, sig: object, target_context: Any) -> Any:
        target_context.refresh()
        path = self._path(sig, target_context.codegen().magic_tuple(), suffix=".nbc")
        try:
            # zlib's checksum keeps damaged machine code from being run.
            stored = pickle.loads(zlib.decompress(path.read_bytes()))
        except (OSError, zlib.error):
            return None
        with suppress(OSError):
            os.utime(path)
        return compiler.CompileResult._rebuild(target_context, *stored)

    def save_overload(self, sig: object, cres: Any) -> None:
        if cres.library.has_dynamic_globals:  # the code holds addresses of this process
            return
        path = self._path(sig, cres.codegen.magic_tuple(), suffix=".nbc")
        with suppress(OSError):  # a full or read-only disk costs only time
            partial = path.with_suffix(f".{uuid.uuid4().hex[:8]}")
            partial.write_bytes(zlib.compress(serialize.dumps(cres._reduce()), 1))
            partial.replace(path)
            for old in folder().iterdir():
                if old.stat().st_mtime < time.time() - _UNUSED_SECONDS:
                    old.unlink()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Wait for this process's turn to compile the kernel, so that one compiles it and the others load it.

        numba's lock comes first, and kernels are locked from caller to callee, so no two can wait for each other.
        """
        with compiler_lock.global_compiler_lock, ExitStack() as held:
            lock = FileLock(self._path(suffix=".lock"), is_singleton=True)
            with suppress(OSError):  # which a timeout is too
                try:
                    held.enter_context(lock.acquire(timeout=_LOAD_SECONDS))
                except TimeoutError:
                    with event.trigger_event("numba:compile"):
                        held.enter_context(lock.acquire(timeout=_TURN_SECONDS))
            yield
