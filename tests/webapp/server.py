"""The real `foldwar serve` in a process of its own. Its LAN listener stays on loopback."""

import io
import json
import re
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

_SERVE = """
from foldwar.cli import main
from webapp.phones import lan
lan.local_addresses = lambda: [lan.Address("127.0.0.1", "127.0.0.1")]
main()
"""


@dataclass
class Server:
    process: subprocess.Popen
    port: int

    def ask(self, path, body=None, headers=None, port=None):
        """The status and the JSON or bytes of a GET, or of a POST if there is a body."""
        with closing(HTTPConnection("127.0.0.1", port or self.port, timeout=120)) as connection:
            sent = json.dumps(body) if isinstance(body, dict) else body
            headers = {"Content-Type": "application/json"} | (headers or {})
            connection.request("GET" if body is None else "POST", path, sent, headers)
            answer = connection.getresponse()
            is_json = answer.headers.get_content_type() == "application/json"
            return answer.status, json.load(answer) if is_json else answer.read()

    def send_photo(self, path, photo, **fields):
        boundary, body = encode_multipart({"photo": FileStorage(io.BytesIO(photo), "photo.jpg"), **fields})
        return self.ask(path, body, {"Content-Type": f"multipart/form-data; boundary={boundary}"})


@contextmanager
def served(data_dir, *options, first=""):
    """`first` is Python to run in that process before the server starts."""
    command = [
        sys.executable,
        "-c",
        first + _SERVE,
        "serve",
        "--port",
        "0",
        "--no-browser",
        "--data",
        data_dir,
        *options,
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Server(process, int(re.search(r":(\d+)/", process.stdout.readline())[1]))
        finally:
            process.kill()
