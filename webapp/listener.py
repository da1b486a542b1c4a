"""One waitress server on one address."""

import logging
import socket
import threading
from typing import Any
from wsgiref.types import WSGIApplication

from waitress import wasyncore
from waitress.server import create_server

from vision.decode import MAX_FILE_BYTES

# The form round a file takes a little room too.
MAX_REQUEST_BYTES = MAX_FILE_BYTES + 2**16

# An export holds a whole term's photos. Only the laptop itself may send one.
MAX_IMPORT_BYTES = 8 * 2**30

# Photos are read one at a time, so a whole club's uploads can be waiting while pages still need threads.
_THREADS = 24
# Thirty phones, each of which keeps up to six connections open.
_CONNECTIONS = 300


class Listener:
    """Serves in the background until closed. Raises OSError if the port cannot be had."""

    def __init__(self, app: WSGIApplication, address: str, port: int, max_body_bytes: int) -> None:
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._channels: dict[int, Any] = {}
        # Bound first: on a port that is taken, waitress would leave its threads running.
        bound = socket.create_server((address, port))
        self.port: int = bound.getsockname()[1]
        self._server: Any
        self._server = create_server(
            app,
            map=self._channels,
            sockets=[bound],
            threads=_THREADS,
            connection_limit=_CONNECTIONS,
            max_request_body_size=max_body_bytes,
        )
        self._thread = threading.Thread(target=self._server.run, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._server.task_dispatcher.shutdown()
        left_open: dict[int, Any] = {}

        def end_loop() -> None:
            left_open.update(self._channels)
            self._channels.clear()

        # The trigger is a channel too, and a busy loop could close it before it has been pulled.
        self._server.trigger.pull_trigger(end_loop)
        self._thread.join()
        wasyncore.close_all(left_open)
