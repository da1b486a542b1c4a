"""The listeners that phones reach, opened and closed while the app runs."""

import threading
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import current_app
from pydantic import BaseModel, Field, ValidationError

from webapp.guard import LAN_HOST
from webapp.listener import MAX_REQUEST_BYTES, Listener
from webapp.phones.addresses import Address, local_addresses
from webapp.phones.secure_listener import SecureListener

_AnyListener = Listener | SecureListener

_LAST_PORT = 65535
_USUAL_PORTS = {"http": "80", "https": "443"}
# Above its own limit waitress drops the connection, so Flask's, which explains, comes first.
_MAX_BODY_BYTES = 4 * MAX_REQUEST_BYTES


class _Ports(BaseModel):
    """What `phones.json` holds: the ports that phones were last given. Add, but never rename."""

    http: int = Field(default=0, ge=0, le=_LAST_PORT)
    https: int = Field(default=0, ge=0, le=_LAST_PORT)


class Lan:
    """Plain HTTP on each of the computer's addresses, and HTTPS beside it once that is asked for.

    `port` is tried for HTTP, and the next for HTTPS. `scans` counts the codes scanned at each table.
    """

    def __init__(self, app: WSGIApplication, data_dir: Path) -> None:
        self.port = 0
        self.scans: Counter[str] = Counter()
        self.find_addresses = local_addresses
        self._app = app
        self._data_dir = data_dir
        self._ports_file = data_dir / "phones.json"
        self._given = _Ports()
        self._plain: dict[Address, _AnyListener] = {}
        self._secure: dict[Address, _AnyListener] = {}
        self._lock = threading.Lock()

    @property
    def urls(self) -> list[str]:
        return [f"http://{address.name}:{listener.port}" for address, listener in self._plain.items()]

    @property
    def secure_urls(self) -> list[str]:
        return [f"https://{address.name}:{listener.port}" for address, listener in self._secure.items()]

    def open(self, *, https: bool = False) -> list[str]:
        """Listens on each address that the computer has now. Returns the HTTP URLs, if there are any."""
        with self._lock:
            addresses = self.find_addresses()
            self._plain = _updated(self._plain, addresses, self._listen)
            if https or self._secure or self._given.https:
                self._secure = _updated(self._secure, addresses, self._listen_securely)
            return self.urls

    def invite(self, *, https: bool = False) -> None:
        """Opens the listeners, and notes their ports so that `resume` opens them again after a restart."""
        if self.open(https=https):
            with self._lock, suppress(OSError):
                self._given = _Ports(http=_first_port(self._plain), https=_first_port(self._secure))
                self._ports_file.write_text(self._given.model_dump_json())

    def resume(self) -> bool:
        """Opens the listeners if phones were invited and never stopped, and says whether they were."""
        try:
            self._given = _Ports.model_validate_json(self._ports_file.read_bytes())
        except (OSError, ValidationError):
            return False
        self.open()
        return True

    def stop(self) -> None:
        """Shuts phones out until they are invited again."""
        self._given = _Ports()
        self.close()
        self._ports_file.unlink(missing_ok=True)

    def close(self) -> None:
        with self._lock:
            listeners = [*self._plain.values(), *self._secure.values()]
            self._plain, self._secure = {}, {}
            for listener in listeners:
                listener.close()

    def _listen(self, address: Address) -> _AnyListener | None:
        listen = partial(Listener, self._marked(address), address.bind, max_body_bytes=_MAX_BODY_BYTES)
        return _on_a_free_port(listen, self._given.http, self.port)

    def _listen_securely(self, address: Address) -> _AnyListener | None:
        # Imported late: most runs never use HTTPS, and cryptography takes memory.
        from webapp.phones.certificate import tls_context

        def listen(port: int) -> SecureListener:
            tls = tls_context(self._data_dir / "certificates", address.name)
            return SecureListener(self._marked(address), address.bind, port, _MAX_BODY_BYTES, tls)

        return _on_a_free_port(listen, self._given.https, self.port + 1 if 0 < self.port < _LAST_PORT else 0)

    def _marked(self, address: Address) -> WSGIApplication:
        """The app, told that each request comes from the network and so needs a key."""

        def marked(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            usual_port = _USUAL_PORTS[environ["wsgi.url_scheme"]]
            environ[LAN_HOST] = f"{address.name}:{environ['SERVER_PORT']}".removesuffix(f":{usual_port}")
            return self._app(environ, start_response)

        return marked


def current_lan() -> Lan:
    """The running app's listeners for phones."""
    lan: Lan = current_app.extensions["lan"]
    return lan


def _updated(
    old: dict[Address, _AnyListener],
    addresses: list[Address],
    listen: Callable[[Address], _AnyListener | None],
) -> dict[Address, _AnyListener]:
    """A listener for each address that can have one. Those of addresses that have gone are closed."""
    opened = {address: old.get(address) or listen(address) for address in dict.fromkeys(addresses)}
    for address in old.keys() - opened.keys():
        old[address].close()
    return {address: listener for address, listener in opened.items() if listener}


def _on_a_free_port(listen: Callable[[int], _AnyListener], *preferred: int) -> _AnyListener | None:
    for port in (*filter(None, preferred), 0):
        with suppress(OSError):
            return listen(port)
    return None


def _first_port(listeners: dict[Address, _AnyListener]) -> int:
    return next((listener.port for listener in listeners.values()), 0)
