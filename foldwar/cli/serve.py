"""`foldwar serve`: the web app."""

import webbrowser

import click
from waitress.server import create_server

from webapp.app import create_app
from webapp.listener import MAX_REQUEST_BYTES
from webapp.storage import default_data_dir


@click.command()
@click.option(
    "--port", default=8765, show_default=True, type=click.IntRange(0, 65535), help="0 takes any free one."
)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def serve(port: int, no_browser: bool) -> None:
    """Start the web app on this computer, and open it."""
    try:
        # Above its own limit waitress drops the connection, so Flask's, which explains itself, comes first.
        server = create_server(
            create_app(default_data_dir()),
            host="127.0.0.1",
            port=port,
            max_request_body_size=4 * MAX_REQUEST_BYTES,
        )
    except OSError as error:
        raise click.ClickException(
            f"Port {port} cannot be used ({error.strerror}). Try another with --port."
        ) from None
    address = f"http://127.0.0.1:{server.effective_port}/"  # type: ignore[union-attr]
    click.echo(f"Foldwar is at {address} (Ctrl+C stops it)")
    if not no_browser:
        webbrowser.open(address)
    server.run()
