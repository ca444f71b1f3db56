"""Puts the page on a port of this computer."""

import errno
import logging
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from waitress.server import create_server

from tracer.core.errors import InputError
from tracer.web import HOST
from tracer.web.app import Limits, create_app
from tracer.web.workers import started_workers

THREADS = 24  # they only wait for the workers


class Server(NamedTuple):
    url: str
    run: Callable[[], None]  # until an interrupt


@contextmanager
def serving(port: int, limits: Limits | None = None) -> Iterator[Server]:
    limits = limits or Limits()
    with _listening(port) as listener, started_workers(limits.worker_bytes) as workers:
        port = listener.getsockname()[1]
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # waiting one's turn is no fault
        server = create_server(
            create_app(port, workers, limits),
            sockets=[listener],
            threads=THREADS,
            max_request_body_size=2 * limits.archive_bytes,  # past this it hangs up, rather than read on to refuse
        )
        yield Server(f"http://{HOST}:{port}/", server.run)


def _listening(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        in_use = f"is in use. If tracer is running already, its page is at http://{HOST}:{port}/. If not, choose"
        fault = in_use if error.errno == errno.EADDRINUSE else "can't be opened. Choose"
        warning = "The work that your browser keeps for this port won't show there."
        raise InputError(f"port {port} {fault} another port, or 0 for any free one. {warning}", "--port") from None
