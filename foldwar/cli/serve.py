"""`foldwar serve`: the web app."""

import os
import signal
import sys
import threading
import time
import webbrowser
from contextlib import closing, suppress
from pathlib import Path

import click
import segno
from flask import Flask

from foldwar.cli.data_option import data_option
from webapp.app import create_app
from webapp.listener import MAX_IMPORT_BYTES, Listener
from webapp.phones.codes import host_link
from webapp.pin import set_pin
from webapp.process import tune_process
from webapp.storage import StorageError, write_transaction

_NO_NETWORK = 'This computer is on no network. Join a Wi-Fi or a hotspot, then press "Use a phone".'


@click.command()
@click.option(
    "--port", default=8765, show_default=True, type=click.IntRange(0, 65535), help="0 takes any free one."
)
@data_option
@click.option("--lan", is_flag=True, help="Let in phones on the same network that scan a code.")
@click.option("--https", is_flag=True, help="As --lan, with HTTPS too, so that a phone can watch hands-free.")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@click.option("--forget-pin", is_flag=True, help="Remove a forgotten teacher's PIN.")
def serve(port: int, data_dir: Path, lan: bool, https: bool, no_browser: bool, forget_pin: bool) -> None:
    """Start the web app on this computer, and open it."""
    tune_process()
    try:
        app = create_app(data_dir)
        with (
            closing(app.extensions["database"]),
            closing(app.extensions["lan"]),
            closing(_listen(app, port)) as own,
        ):
            address = f"http://127.0.0.1:{own.port}/"
            click.echo(f"Foldwar is at {address} (Ctrl+C stops it)\nIt keeps its data in {data_dir}")
            if forget_pin:
                with app.app_context():
                    set_pin(None)
                click.echo("The teacher's PIN is removed. Set a new one in Settings.")
            resumed = app.extensions["lan"].resume()
            if lan or https:
                _invite_phones(app, https=https)
            elif resumed:
                _tell_of_phones(app.extensions["lan"].urls)
            if not no_browser:
                # A browser in the terminal would not return until it was closed.
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            _wait_until_stopped()
    except StorageError as error:
        raise click.ClickException(str(error)) from None


def _listen(app: Flask, port: int) -> Listener:
    try:
        listener = Listener(app, "127.0.0.1", port, MAX_IMPORT_BYTES)
    except OSError as error:
        raise click.ClickException(
            f"Port {port} cannot be used ({os.strerror(error.errno or 0)}). Try another with --port."
        ) from None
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


def _wait_until_stopped() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        while True:
            # On Windows, Ctrl+C breaks a sleep but not a wait.
            time.sleep(3600)
