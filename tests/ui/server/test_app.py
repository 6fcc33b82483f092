"""What Voilà prints, and how many kernels it starts. Nothing here listens or starts a process."""

import asyncio
import datetime as dt
import socket
from pathlib import Path
from types import SimpleNamespace

import pytest
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.web import HTTPError

from studio.ui.server.address import Address
from studio.ui.server.app import serve_app
from studio.ui.server.kernel_limit import CLASS_NAME, MOST_KERNELS, LimitedKernels

ADAPTERS = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "Wi-Fi": "192.168.1.20",
    "Ethernet 2": "169.254.3.4",
    "unplugged": "10.0.0.5",
}


@pytest.mark.parametrize(
    ("adapters", "hosts"), [(ADAPTERS, ["192.168.1.20", "172.17.0.1"]), ({"lo": "127.0.0.1"}, ["127.0.0.1"])]
)
def test_a_server_for_the_network_prints_numeric_addresses(monkeypatch, adapters, hosts):
    six = SimpleNamespace(family=socket.AF_INET6, address="fe80::1")
    entries = {name: [six, SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in adapters.items()}
    statuses = {name: SimpleNamespace(isup=name != "unplugged") for name in adapters}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: entries)
    monkeypatch.setattr("psutil.net_if_stats", lambda: statuses)
    launches = []
    monkeypatch.setattr("voila.app.Voila.launch_instance", classmethod(lambda app, argv: launches.append((app, argv))))
    serve_app(Path("a.ipynb"), [], Address("abc"))
    [(app, arguments)] = launches
    printed = app(ip="0.0.0.0", port=9001, base_url="/", token="abc").display_url
    assert [line for line in printed.split() if "//" in line] == [f"http://{host}:9001/?token=abc" for host in hosts]
    assert ("on no network" in printed) == (adapters is not ADAPTERS)
    assert f"--VoilaConfiguration.multi_kernel_manager_class={CLASS_NAME}" in arguments


def test_pages_past_the_limit_are_refused_unless_another_has_gone(monkeypatch):
    kernels = {}

    async def start(_):
        await asyncio.sleep(0)
        name = object()
        kernels[name] = {"id": name, "connections": 0, "last_activity": dt.datetime.now(dt.UTC).isoformat()}
        return name

    async def shut_down(_, name, now):
        del kernels[name]

    monkeypatch.setattr(AsyncMappingKernelManager, "start_kernel", start)
    monkeypatch.setattr(AsyncMappingKernelManager, "shutdown_kernel", shut_down)
    monkeypatch.setattr(AsyncMappingKernelManager, "list_kernels", lambda _: list(kernels.values()))
    manager = LimitedKernels()
    manager._kernels = kernels

    async def visit():
        results = await asyncio.gather(*(manager.start_kernel() for _ in range(20)), return_exceptions=True)
        assert [each.status_code for each in results if isinstance(each, HTTPError)] == [503] * (20 - MOST_KERNELS)
        idle, gone = results[:2]
        kernels[idle] |= {"connections": 1, "last_activity": "2020-01-01T00:00:00Z"}
        kernels[gone] |= {"last_activity": "2020-01-01T00:00:00Z"}
        await manager.start_kernel()
        assert idle in kernels and gone not in kernels and len(kernels) == MOST_KERNELS

    asyncio.run(visit())
    kernels.clear()
