"""The addresses by which other devices reach this computer."""

import socket
from ipaddress import IPv4Address

import psutil

# Adapters of containers, virtual machines and tunnels, as Linux, macOS and Windows name them.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "virtualbox", "vmnet", "vmware", "tun", "utun", "tailscale")


def lan_addresses() -> list[str]:
    """Return the IPv4 address of each connected adapter, starting with the likeliest to be on the local network."""
    connected = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), not address.is_private, address)
        for name, entries in psutil.net_if_addrs().items()
        if name in connected
        for address in (IPv4Address(entry.address) for entry in entries if entry.family == socket.AF_INET)
        if not (address.is_loopback or address.is_link_local)
    ]
    return [str(address) for *_, address in sorted(found)]
