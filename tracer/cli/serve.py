"""`tracer serve`."""

import signal

import click

from tracer.web import USUAL_ADDRESS, USUAL_PORT


@click.command()
@click.option(
    "--port",
    default=USUAL_PORT,
    type=click.IntRange(0, 65535),
    metavar="P",
    help=f"0 picks a free one. The browser keeps your work apart for each port. [default: {USUAL_PORT}]",
)
@click.option("--no-browser", is_flag=True, help="Print the page's address, but don't open it.")
def serve(port: int, no_browser: bool) -> None:
    """Make handouts, check answers and make exams in a web page, on this computer only."""
    import webbrowser  # only this command pays for importing them
    from threading import Thread

    from tracer.web.server import serving

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the workers are stopped then too
    with serving(port) as server:
        click.echo(f"Serving at {server.url} (press Ctrl+C to stop)")
        if server.url != USUAL_ADDRESS:
            click.echo(f"Your browser keeps work apart for each port, so any from {USUAL_ADDRESS} won't show here.")
        if not no_browser:
            Thread(target=webbrowser.open, args=[server.url], daemon=True).start()  # some browsers don't return
        server.run()
