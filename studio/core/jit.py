"""How the hot loops are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from studio.core.kernel_cache import KernelCache
from studio.core.watch import compiling

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """Compile without the GIL, so that the editor stays live, and keep the result on disk."""
    return _compile_cached(function)


def compiled_no_refcount(function: F) -> F:
    """Compile as `compiled` does, but with no counting of references to arrays.

    Counting them is most of the time of a loop that passes tuples of arrays about. The kernel, and the helpers that
    it calls, must neither make an array nor return one.
    """
    return _compile_cached(function, _nrt=False)


def _compile_cached(function: F, **options: Any) -> F:
    kernel = numba.njit(nogil=True, **options)(function)
    if not numba.config.DISABLE_JIT:
        kernel._cache = cache = KernelCache(function)
        kernel.compile = cache.turn()(kernel.compile)
    return cast(F, kernel)


def compiled_helper(function: F) -> F:
    """Compile a function that only compiled code calls. With no entry from Python it compiles sooner."""
    options: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(F, numba.njit(**options)(function))


class _Compilations(event.Listener):
    """Keeps `compiling` set while numba compiles. Compilations nest, and numba runs one at a time."""

    depth = 0

    def on_start(self, _: object) -> None:
        self.depth += 1
        compiling.set()

    def on_end(self, _: object) -> None:
        self.depth -= 1
        if not self.depth:
            compiling.clear()


event.register("numba:compile", _Compilations())
