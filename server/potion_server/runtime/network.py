"""The address that tablets are sent to."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address

import ifaddr

from potion_server.runtime.clock import Clock, sleep

# Adapters that lead to virtual machines, containers and tunnels rather than to the classroom.
_VIRTUAL = (
    "docker", "br-", "bridge", "veth", "virbr", "vbox", "virtual", "vmnet", "vmware", "wsl", "hyper-v",
    "tun", "tap", "vpn", "wireguard", "wg", "tailscale", "zerotier", "bluetooth", "awdl", "lxc", "lxd",
)  # fmt: skip
_WIRELESS = ("wi-fi", "wifi", "wireless", "wlan", "wlp", "wlo", "en0")
EVERY_ADAPTER = ("0.0.0.0", "::", "")
RELIST_EVERY_MS = 3000


@dataclass(frozen=True, slots=True)
class Adapter:
    address: str
    adapter: str


def list_adapters() -> list[Adapter]:
    return [
        Adapter(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]


def likeliest_first(adapters: list[Adapter]) -> list[Adapter]:
    """Leaves out loopback, which no tablet can reach."""

    def doubts(adapter: Adapter) -> tuple[bool, ...]:
        name, address = adapter.adapter.lower(), ip_address(adapter.address)
        return (
            address.is_link_local,
            any(word in name for word in _VIRTUAL),
            not address.is_private,
            not any(word in name for word in _WIRELESS),
        )

    return sorted((each for each in adapters if not ip_address(each.address).is_loopback), key=doubts)


class Network:
    def __init__(self, host: str, port: int, public_url: str | None, chosen: str | None) -> None:
        self.host = host
        self.port = port
        self.public_url = public_url
        self.chosen = chosen
        self._found = likeliest_first(list_adapters())

    async def follow(self, clock: Clock) -> None:
        """Until it is cancelled, since a laptop may join the Wi-Fi after the server starts."""
        while True:
            await sleep(clock, RELIST_EVERY_MS)
            await self.relist()

    async def relist(self) -> None:
        """In a thread, since Windows takes long enough to hold up a table."""
        with suppress(OSError):  # an adapter went while it was being read
            self._found = likeliest_first(await asyncio.to_thread(list_adapters))

    def adapters(self) -> list[Adapter]:
        return [each for each in self._found if self.host in EVERY_ADAPTER or each.address == self.host]

    @property
    def address(self) -> str | None:
        """None when the server listens on no LAN address."""
        addresses = [each.address for each in self.adapters()]
        return self.chosen if self.chosen in addresses else next(iter(addresses), None)

    @property
    def local_url(self) -> str:
        return self._url("localhost" if self.host in EVERY_ADAPTER else self.host)

    @property
    def base_url(self) -> str:
        if self.public_url:
            return self.public_url
        return self._url(address) if (address := self.address) else self.local_url

    def join_url(self, code: str) -> str:
        return f"{self.base_url}/join/{code}"

    def _url(self, host: str) -> str:
        name = f"[{host}]" if ":" in host else host
        return f"http://{name}" if self.port == 80 else f"http://{name}:{self.port}"
