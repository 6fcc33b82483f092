"""A limit on the kernels that Voilà starts. Each page has one, and each takes memory on the serving computer."""

import asyncio
import datetime as dt
from typing import Any

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.web import HTTPError

CLASS_NAME = f"{__name__}.LimitedKernels"
MOST_KERNELS = 16  # enough for six players, their reloads and some onlookers
_TIME_TO_CONNECT = dt.timedelta(seconds=30)


class LimitedKernels(AsyncMappingKernelManager):
    """At the limit, a new page takes the place of one that has gone, or else is told that the server is full."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._starting = asyncio.Lock()  # without it, pages that arrive together would all see the same free place

    async def start_kernel(self, **arguments: Any) -> str:  # type: ignore[override]
        async with self._starting:
            if len(self) >= MOST_KERNELS:
                await self._end_abandoned()
            if len(self) >= MOST_KERNELS:
                raise HTTPError(503, f"It already has {MOST_KERNELS} pages open, which is its limit.")
            return await super().start_kernel(**arguments)

    async def _end_abandoned(self) -> None:
        """End the kernels whose pages have gone. A page that is still loading has not connected yet, and is spared."""
        now = dt.datetime.now(dt.UTC)
        for kernel in self.list_kernels():
            quiet_for = now - dt.datetime.fromisoformat(kernel["last_activity"])
            if not kernel["connections"] and quiet_for > _TIME_TO_CONNECT and kernel["id"] in self:
                await self.shutdown_kernel(kernel["id"], now=True)
