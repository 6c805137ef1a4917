import os
import socket
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from mlbook_utils.site.server import serving


def get(address, path, **headers):
    with closing(HTTPConnection(urlsplit(address).netloc, timeout=30)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def test_a_page_is_served_until_the_server_stops(tmp_path):
    (tmp_path / "index.html").write_bytes(b"hello")
    with serving(tmp_path) as address:
        status, headers, body = get(address, "/")
    assert address.startswith("http://127.0.0.1:")
    assert (status, body, headers["Cache-Control"]) == (200, b"hello", "no-cache")
    with pytest.raises(ConnectionError):
        get(address, "/")


@pytest.mark.parametrize("shift", [1_000_000, -(10**12)], ids=["same second", "older"])
def test_a_browsers_copy_is_used_only_until_the_file_changes(tmp_path, shift):
    page, written = tmp_path / "index.html", 1_700_000_000 * 10**9
    page.write_bytes(b"one")
    os.utime(page, ns=(written, written))
    with serving(tmp_path) as address:
        headers = get(address, "/")[1]
        copy = {
            "If-None-Match": headers["ETag"],
            "If-Modified-Since": headers["Last-Modified"],
        }
        assert get(address, "/", **copy)[::2] == (304, b"")
        page.write_bytes(b"two")
        os.utime(page, ns=(written, written + shift))
        assert get(address, "/", **copy)[::2] == (200, b"two")


@pytest.mark.parametrize(
    ("name", "kind", "for_good"),
    [
        ("_python/1f2e/pyodide.asm.wasm", "application/wasm", True),
        ("book/_python/1f2e/pyodide.mjs", "text/javascript", True),
        ("_python/worker.js", "text/javascript", False),
        ("_static/editor.mjs", "text/javascript", False),
    ],
)
def test_only_the_hashed_runtime_is_kept_for_good(tmp_path, name, kind, for_good):
    (tmp_path / name).parent.mkdir(parents=True)
    (tmp_path / name).touch()
    with serving(tmp_path) as address:
        headers = get(address, f"/{name}")[1]
    assert headers["Content-Type"] == kind
    assert ("immutable" in headers["Cache-Control"]) == for_good


def test_a_missing_runtime_file_is_asked_for_again(tmp_path):
    with serving(tmp_path) as address:
        status, headers, _ = get(address, "/_python/1f2e/pyodide.mjs")
    assert (status, headers["Cache-Control"]) == (404, "no-store")


def test_starting_looks_up_no_host_name(tmp_path, monkeypatch):
    monkeypatch.setattr(socket, "getfqdn", lambda *_: pytest.fail("It can stall."))
    with serving(tmp_path) as address:
        assert get(address, "/")[0] == 200


def test_a_busy_port_gives_way_to_a_free_one(tmp_path):
    (tmp_path / "index.html").write_bytes(b"hello")
    with socket.create_server(("127.0.0.1", 0)) as other:
        busy = other.getsockname()[1]
        with serving(tmp_path, busy) as address:
            assert urlsplit(address).port != busy
            assert get(address, "/")[2] == b"hello"


def test_files_beside_the_site_are_not_served(tmp_path):
    (tmp_path / "html").mkdir()
    (tmp_path / "notes.txt").write_bytes(b"private")
    with serving(tmp_path / "html") as address:
        assert get(address, "/../notes.txt")[0] == 404
