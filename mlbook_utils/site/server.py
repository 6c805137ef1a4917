"""Serve the built site to this computer alone."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

LOCALHOST = "127.0.0.1"


class Handler(SimpleHTTPRequestHandler):
    """Sends files quietly, and never lets a browser keep an old page."""

    # The Windows registry often calls scripts plain text, which browsers refuse.
    extensions_map = {
        ".js": "text/javascript",
        ".css": "text/css",
        ".ipynb": "application/x-ipynb+json",
    }

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def handle(self) -> None:
        with suppress(ConnectionError):  # The reader left before the file arrived.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Keep the address, not a list of requests, on the reader's screen."""


class Server(ThreadingHTTPServer):
    # Elsewhere this option lets two servers take the same port.
    allow_reuse_address = sys.platform == "linux"
    request_queue_size = 128


@contextmanager
def serving(folder: Path, port: int = 0) -> Iterator[str]:
    """Serve a folder and give its address. A busy port gives way to a free one."""
    handler = partial(Handler, directory=str(folder))
    try:
        server = Server((LOCALHOST, port), handler)
    except OSError:
        server = Server((LOCALHOST, 0), handler)
    with server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://{LOCALHOST}:{server.server_port}/"
        finally:
            server.shutdown()
