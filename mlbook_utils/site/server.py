"""Serve the built site to this computer alone."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from threading import Thread
from typing import BinaryIO

LOCALHOST = "127.0.0.1"
# The Python runtime's folder is named by a hash of its files, so they never change.
IMMUTABLE = re.compile(r"[^?]*/_python/[^/]+/")
FOR_GOOD = "max-age=31536000, immutable"


class Handler(SimpleHTTPRequestHandler):
    """Sends files quietly, and has a browser ask whether its copy is still current."""

    # The Windows registry often calls scripts plain text, which browsers refuse.
    extensions_map = {
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
        ".css": "text/css",
        ".ipynb": "application/x-ipynb+json",
    }

    caching = {"Cache-Control": "no-store"}  # for anything but a file

    def send_head(self) -> BinaryIO | None:
        file = Path(self.translate_path(self.path))
        if file.is_dir():
            file /= "index.html"
        if file.is_file():
            # A date alone misses two builds in one second, and a return to an old file.
            status = file.stat()
            tag = f'"{status.st_mtime_ns}-{status.st_size}"'
            policy = FOR_GOOD if IMMUTABLE.match(self.path) else "no-cache"
            self.caching = {"Cache-Control": policy, "ETag": tag}
            if self.headers["If-None-Match"] == tag:
                self.send_response(HTTPStatus.NOT_MODIFIED)
                self.end_headers()
                return None
        return super().send_head()

    def end_headers(self) -> None:
        for name, value in self.caching.items():
            self.send_header(name, value)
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

    def server_bind(self) -> None:
        # HTTPServer would also look up this computer's name, which can stall on macOS.
        TCPServer.server_bind(self)
        self.server_port = self.server_address[1]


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
