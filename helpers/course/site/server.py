"""Serve a built site to this computer only."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class QuietHandler(SimpleHTTPRequestHandler):
    # Windows may know these as plain text, which a browser refuses to run as a module.
    extensions_map = dict.fromkeys([".js", ".mjs"], "text/javascript")

    def handle(self) -> None:
        with suppress(ConnectionError):  # the browser has left the page, or has printed it
            super().handle()

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """Report errors only, not every file that is served."""


class Server(ThreadingHTTPServer):
    # On Windows this option would let us share a port that another program is using.
    allow_reuse_address = os.name != "nt"


def local_server(folder: Path, port: int = 8000) -> ThreadingHTTPServer:
    """A server on the loopback address: at this port if it is free, or else at any other."""
    handler = partial(QuietHandler, directory=folder)
    try:
        return Server(("127.0.0.1", port), handler)
    except OSError:
        return Server(("127.0.0.1", 0), handler)


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    """Serve a folder in the background, and give its address."""
    with local_server(folder, 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def serve_until_stopped(folder: Path) -> None:
    with local_server(folder) as server, suppress(KeyboardInterrupt):
        print(f"Serving it at http://127.0.0.1:{server.server_port}/ until Ctrl+C.", flush=True)
        server.serve_forever()
