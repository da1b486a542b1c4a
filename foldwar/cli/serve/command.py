"""`foldwar serve`: the web app."""

import errno
import signal
import sys
import threading
import time
import webbrowser
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import click
import segno
from flask import Flask

from foldwar.cli.data_option import data_option
from foldwar.cli.serve.running import Claim
from webapp.app import create_app
from webapp.listener import MAX_IMPORT_BYTES, Listener
from webapp.phones.codes import host_link
from webapp.pin import set_pin
from webapp.process import tune_process
from webapp.storage import StorageError, write_transaction
from webapp.storage.drives import on_network_drive

_NO_NETWORK = 'This computer is on no network. Join a Wi-Fi or a hotspot, then press "Use a phone".'
_NETWORK_DRIVE = (
    "Warning: the data folder is on a network drive, where a dropped connection or a second computer can "
    "damage it. Choose a folder on this computer with --data, and keep only backups on the network."
)
# Windows has numbers of its own for these, and no words for them.
_PORT_FAULTS: dict[int | None, str] = {
    **dict.fromkeys((errno.EADDRINUSE, 10048), "is in use"),
    **dict.fromkeys((errno.EACCES, 10013), "is reserved"),
}
_POLL_S = 0.25
# The page that says "stopped" has its styles to fetch.
_LAST_PAGE_S = 1.0


@click.command()
@click.option(
    "--port", default=8765, show_default=True, type=click.IntRange(0, 65535), help="0 takes any free one."
)
@data_option
@click.option("--lan", is_flag=True, help="Let in phones on the same network that scan a code.")
@click.option("--https", is_flag=True, help="As --lan, with HTTPS too, so that a phone can watch hands-free.")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@click.option("--reuse", is_flag=True, help="Open the Foldwar that is running, or else take any free port.")
@click.option("--forget-pin", is_flag=True, help="Remove a forgotten teacher's PIN.")
def serve(
    port: int, data_dir: Path, lan: bool, https: bool, no_browser: bool, reuse: bool, forget_pin: bool
) -> None:
    """Start the web app on this computer, and open it."""
    with ExitStack() as held:
        claim = held.enter_context(closing(Claim(data_dir)))
        if not reuse:
            claim.take()
        elif address := claim.take_or_find():
            click.echo(f"Foldwar is already running at {address}")
            if lan or https or forget_pin:
                raise click.ClickException("Quit it first, for --lan, --https or --forget-pin to count.")
            if not no_browser:
                webbrowser.open(address)
            return
        try:
            app = _open_app(data_dir, held)
            listener = held.enter_context(closing(_listen(app, port, or_any=reuse, running=claim.address())))
            address = f"http://127.0.0.1:{listener.port}/"
            claim.publish(address)
            click.echo(f"Foldwar is at {address} (Quit there, or Ctrl+C here, stops it)")
            click.echo(f"It keeps its data in {data_dir}")
            if forget_pin:
                with app.app_context():
                    set_pin(None)
                click.echo("The teacher's PIN is removed. Set a new one in Settings.")
            resumed = app.extensions["lan"].resume()
            if lan or https:
                _invite_phones(app, https=https)
            elif resumed:
                _tell_of_phones(app.extensions["lan"].urls)
        except StorageError as error:
            raise click.ClickException(str(error)) from None
        if not no_browser:
            # A browser in the terminal would not return until it was closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        _wait_until_stopped(app.extensions["quit"])


def _open_app(data_dir: Path, held: ExitStack) -> Flask:
    tune_process()
    app = create_app(data_dir)
    held.callback(app.extensions["database"].close)
    held.callback(app.extensions["lan"].close)
    if on_network_drive(data_dir):
        click.echo(_NETWORK_DRIVE, err=True)
    return app


def _listen(app: Flask, port: int, *, or_any: bool, running: str | None) -> Listener:
    try:
        listener = Listener(app, "127.0.0.1", port, MAX_IMPORT_BYTES)
    except OSError as error:
        if or_any and port:
            return _listen(app, 0, or_any=False, running=running)
        why = _PORT_FAULTS.get(error.errno, f"cannot be used ({error.strerror})")
        found = f" Foldwar is already running at {running}" if running else ""
        raise click.ClickException(f"Port {port} {why}. Try another with --port.{found}") from None
    app.extensions["lan"].port = listener.port
    return listener


def _tell_of_phones(urls: list[str]) -> None:
    going_on = f'Phones that have a code go on at {", ".join(urls)}. "Stop phones", in Settings, ends that.'
    click.echo(going_on if urls else _NO_NETWORK)


def _invite_phones(app: Flask, *, https: bool) -> None:
    urls = app.extensions["lan"].open(https=https)
    if not urls:
        click.echo(_NO_NETWORK)
        return
    if https:
        urls = app.extensions["lan"].secure_urls + urls
    with app.app_context(), write_transaction() as session:
        links = [str(host_link(session, url)) for url in urls]
    click.echo("A phone that opens this link can do all that this computer can. Keep it to yourself:")
    click.echo("\n".join(links))
    if sys.stdout.isatty():
        segno.make_qr(links[0]).terminal(compact=True)
    click.echo('For players, press "Use a phone" in their battle.')


def _wait_until_stopped(quit_pressed: threading.Event) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        while not quit_pressed.is_set():
            # On Windows, Ctrl+C breaks a sleep but not a wait.
            time.sleep(_POLL_S)
        time.sleep(_LAST_PAGE_S)
