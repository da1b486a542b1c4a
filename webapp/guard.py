"""Keeps other websites from using this server through a player's browser."""

import re

from flask import Response, abort, request

# Set in the WSGI environment by the phones' listener, to the one host that it answers as.
LAN_HOST = "foldwar.lan_host"

_LOOPBACK_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def on_lan() -> bool:
    """Whether the request came through a listener for phones."""
    return LAN_HOST in request.environ


def refuse_strangers() -> None:
    """Refuses a request with a foreign Host or Origin."""
    if on_lan():
        if request.host != request.environ[LAN_HOST]:
            abort(403, "Foldwar does not answer to that name. Scan the code on the laptop again.")
    elif not _LOOPBACK_HOST.fullmatch(request.host):
        abort(403, "Foldwar answers only on this computer. Open the address that `foldwar serve` printed.")
    if request.origin not in (None, f"{request.scheme}://{request.host}"):
        abort(403, "That request came from another website. Use Foldwar's own pages.")


def add_security_headers(response: Response) -> Response:
    """Adds the content security policy, and the other headers that every answer carries."""
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    # The Back button must not show the other player's army.
    response.headers.setdefault("Cache-Control", "no-store")
    return response
