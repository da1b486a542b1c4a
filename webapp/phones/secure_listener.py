"""HTTPS in front of waitress, which has none.

Each connection is decrypted and passed on to a `Listener` on loopback, so both kinds of listener share one
server and its limits. Handshakes run side by side: a phone that stalls in one holds up nobody else.
"""

import asyncio
import socket
import ssl
import threading
from collections.abc import Iterable
from contextlib import closing, suppress
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from webapp.listener import Listener

_LOOPBACK = "127.0.0.1"
_CHUNK_BYTES = 2**16
_HANDSHAKE_S = 20


class SecureListener:
    """Serves in the background until closed. Raises OSError if the port cannot be had."""

    def __init__(
        self, app: WSGIApplication, address: str, port: int, max_body_bytes: int, tls: ssl.SSLContext
    ) -> None:
        bound = socket.create_server((address, port))
        self.port: int = bound.getsockname()[1]
        self._app = app
        # Each phone's address, by the port that its connection is passed on from.
        self._phones: dict[int, str] = {}
        self._inner = Listener(self._as_the_phone_sent_it, _LOOPBACK, 0, max_body_bytes)
        # Windows' usual loop leaves a connection open if it is stopped during the handshake.
        self._loop = asyncio.SelectorEventLoop()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=(bound, tls), daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._inner.close()
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def _as_the_phone_sent_it(
        self, environ: WSGIEnvironment, start_response: StartResponse
    ) -> Iterable[bytes]:
        environ["wsgi.url_scheme"] = "https"
        environ["SERVER_PORT"] = str(self.port)
        environ["REMOTE_ADDR"] = self._phones.get(int(environ["REMOTE_PORT"]), _LOOPBACK)
        return self._app(environ, start_response)

    def _run(self, bound: socket.socket, tls: ssl.SSLContext) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(bound, tls))

    async def _serve(self, bound: socket.socket, tls: ssl.SSLContext) -> None:
        server = await asyncio.start_server(
            self._pass_on, sock=bound, ssl=tls, ssl_handshake_timeout=_HANDSHAKE_S
        )
        with closing(server):
            await self._stopping.wait()

    async def _pass_on(self, from_phone: asyncio.StreamReader, to_phone: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.CancelledError):
            from_app, to_app = await asyncio.open_connection(_LOOPBACK, self._inner.port)
            port = to_app.get_extra_info("sockname")[1]
            self._phones[port] = to_phone.get_extra_info("peername")[0]
            await asyncio.gather(_copy(from_phone, to_app), _copy(from_app, to_phone))
            self._phones.pop(port, None)
        to_phone.transport.abort()


async def _copy(source: asyncio.StreamReader, target: asyncio.StreamWriter) -> None:
    with suppress(OSError), closing(target):
        while chunk := await source.read(_CHUNK_BYTES):
            target.write(chunk)
            await target.drain()
