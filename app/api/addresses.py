"""This machine's addresses, for a teacher who opened the page as `localhost`."""

from ipaddress import IPv4Address

import ifaddr
from fastapi import Request

from app.rooms.views import Addresses

THIS_MACHINE = ("127.0.0.1", "::1", "localhost")


def own_addresses(request: Request, listening_on: str) -> Addresses:
    """Only a caller on this machine is told them. The likeliest for a room's Wi-Fi come first."""
    listening = listening_on not in THIS_MACHINE
    if request.client is None or request.client.host not in THIS_MACHINE:
        return Addresses(addresses=[], listening=listening)
    found = {IPv4Address(ip.ip) for each in ifaddr.get_adapters() for ip in each.ips if ip.is_IPv4}
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    # Docker and virtual machines give their own networks 172.x.
    usable.sort(key=lambda address: (str(address).startswith("172."), address))
    return Addresses(addresses=[*map(str, usable)], listening=listening)
