"""Drive the machine's own Firefox over WebDriver BiDi, which Playwright can't."""

import json
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from tempfile import TemporaryDirectory
from typing import Any

import websocket

from tools.chromium import NoBrowserError

PATIENCE = 180  # seconds
CONTROL, ENTER, RIGHT = "\ue009", "\ue007", "\ue014"  # WebDriver's names for keys


class Tab:
    def __init__(self, socket: websocket.WebSocket) -> None:
        self.socket = socket
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method: str, **params: Any) -> Any:
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv())
        if reply["type"] != "success" or "exceptionDetails" in reply["result"]:
            raise RuntimeError(json.dumps(reply))
        return reply["result"]

    def goto(self, url: str) -> None:
        self.send(
            "browsingContext.navigate", context=self.context, url=url, wait="complete"
        )

    def wait_for(self, expression: str) -> Any:
        """The value of some JavaScript, once it has one. `$` finds an element."""
        script = f"""(async ($) => {{
            for (let value; ; await new Promise((go) => setTimeout(go, 50)))
                if (value = ({expression})) return JSON.stringify(value);
        }})((selector) => document.querySelector(selector))"""
        target = {"context": self.context}
        done = self.send(
            "script.evaluate", expression=script, target=target, awaitPromise=True
        )
        return json.loads(done["result"]["value"])

    def focus(self, selector: str) -> None:
        self.wait_for(f"$({selector!r})?.focus() ?? !!$({selector!r} + ':focus')")

    def press(self, *chords: str) -> None:
        """Press each string's keys together, as in `CONTROL + "a"`."""
        actions = [
            {"type": kind, "value": key}
            for chord in chords
            for kind, keys in (("keyDown", chord), ("keyUp", chord[::-1]))
            for key in keys
        ]
        keyboard = {"type": "key", "id": "keyboard", "actions": actions}
        self.send("input.performActions", context=self.context, actions=[keyboard])


@contextmanager
def firefox() -> Iterator[Tab]:
    """A tab in a headless Firefox with a new profile, closed on the way out."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        raise NoBrowserError(
            "Install Firefox (on Debian: `sudo apt install firefox-esr`)."
        )
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        options = ["--headless", "--remote-debugging-port=0", "--profile", profile]
        with subprocess.Popen(
            [program, *options], stderr=subprocess.PIPE, text=True
        ) as process:
            try:
                lines = (re.search(r"ws://\S+", line) for line in process.stderr or ())
                address = next(filter(None, lines))[0]
                socket = websocket.create_connection(
                    f"{address}/session",
                    PATIENCE,
                    suppress_origin=True,
                    http_no_proxy=["*"],
                )
                with closing(socket):
                    yield Tab(socket)
            finally:
                process.terminate()
