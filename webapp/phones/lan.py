"""The listeners that phones reach, opened and closed while the app runs."""

import threading
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import ifaddr
from flask import current_app

from webapp.guard import LAN_HOST
from webapp.listener import MAX_REQUEST_BYTES, Listener

# Adapters that lead to containers, virtual machines and VPNs, where no phone is.
_UNLIKELY = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vbox",
    "virtualbox",
    "vmnet",
    "vmware",
    "hyper-v",
    "tun",
    "utun",
)


@dataclass(frozen=True)
class Address:
    """Where to listen, and what phones call it."""

    bind: str
    name: str


def local_addresses() -> list[Address]:
    """This computer's IPv4 addresses, the likeliest to reach a phone first."""
    found = [
        (adapter.nice_name.lower().startswith(_UNLIKELY), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    found.sort(key=lambda each: (each[0], each[1].is_link_local, not each[1].is_private))
    return [Address(str(ip), str(ip)) for _, ip in found if not ip.is_loopback]


class Lan:
    """`port` is tried first. `scans` counts the codes scanned at each table since the start."""

    def __init__(self, app: WSGIApplication) -> None:
        self.port = 0
        self.scans: Counter[str] = Counter()
        self.find_addresses = local_addresses
        self._app = app
        self._listeners: dict[Address, Listener] = {}
        self._lock = threading.Lock()

    @property
    def urls(self) -> list[str]:
        return [f"http://{address.name}:{listener.port}" for address, listener in self._listeners.items()]

    def open(self) -> list[str]:
        """Listens on each address that the computer has now. Returns their URLs: none without a network."""
        with self._lock:
            old = dict(self._listeners)
            opened = {
                address: old.pop(address, None) or self._listen(address) for address in self.find_addresses()
            }
            self._listeners = {address: listener for address, listener in opened.items() if listener}
            for listener in old.values():
                listener.close()
            return self.urls

    def close(self) -> None:
        with self._lock:
            closing, self._listeners = self._listeners, {}
            for listener in closing.values():
                listener.close()

    def _listen(self, address: Address) -> Listener | None:
        def marked(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            environ[LAN_HOST] = f"{address.name}:{environ['SERVER_PORT']}".removesuffix(":80")
            return self._app(environ, start_response)

        for port in (self.port, 0):
            try:
                # Above its own limit waitress drops the connection, so Flask's, which explains, comes first.
                return Listener(marked, address.bind, port, 4 * MAX_REQUEST_BYTES)
            except OSError:
                continue
        return None


def current_lan() -> Lan:
    lan: Lan = current_app.extensions["lan"]
    return lan
